# pjuliac does not support Julia's words for this error
try
    stack([[1, 2], [3]])
catch e
    println(typeof(e))
    println(e.msg)
end
