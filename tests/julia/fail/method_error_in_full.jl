# pjuliac does not support the rest of the message of this MethodError
try
    1 + "a"
catch e
    println(sprint(showerror, e))
end
