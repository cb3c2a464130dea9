# pjuliac does not support `show` of this MethodError
try
    1 + "a"
catch e
    println(e)
end
