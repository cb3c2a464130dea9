# The names of a module are written with its path unless Main sees them, and a function always is.
module Paint
export Color, red, mix
@enum Color red green
struct Tin
    size::Int
end
mix() = nothing
end
println(Paint.Tin(1))
using .Paint
println([red, Paint.green], [mix, sin])
try
    Paint.Tin(1).lid
catch e
    println(sprint(showerror, e))
end

# A function of the program's may have the name of one that only Julia has.
run(steps::Int) = steps
try
    run("far")
catch e
    println(typeof(e), [run])
end
