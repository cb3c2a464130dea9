# pjuliac does not support the whole message of a MethodError
try
    1 + "a"
catch e
    showerror(stdout, e)
end
