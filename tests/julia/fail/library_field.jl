# ERROR: pjuliac does not support this field of
io = IOBuffer()
println("before")
try
    println(io.reinit)
catch
    println("caught")
end
