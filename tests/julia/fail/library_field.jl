# pjuliac does not support this field of `IOBuffer`
io = IOBuffer()
println("before")
try
    println(io.reinit)
catch
    println("caught")
end
