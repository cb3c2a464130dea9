# pjuliac does not support the rest of the message of this error
try
    1 + "a"
catch e
    println(sprint(showerror, e))
end
