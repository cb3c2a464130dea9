# lang: julia
# What generated programs found in the lowering.

outcome(f) = try f() catch e; nameof(typeof(e)) end

# `catch` assigns its variable, which may be a local of a scope around it.
function replaced(z)
    try error("no") catch z end
    z
end
function replaced_by_inner_handler()
    try
        error("outer")
    catch e
        try error("inner") catch e end
        e
    end
end
function replaced_by_closure()
    x = 1
    (() -> try error("closure") catch x end)()
    x
end
function replaced_global()
    global kept
    try error("global") catch kept end
end
function own_variable()
    try error("no") catch q end
    @isdefined(q)
end
replaced_global()
println((replaced(1), replaced_by_inner_handler(), replaced_by_closure(), kept, own_variable()))

# Keywords are settled in order, and unknown ones are refused last.
noisy(label, x) = (print(label, " "); x)
ordered(a, b = noisy(1, 2); k = noisy(2, 3), j::Int = noisy(3, 4), needed) = 1
mistyped(; k::Int = noisy(1, 2.5), j = noisy(2, 1)) = k
println(outcome(() -> ordered(1; z = 1)))
println(outcome(() -> ordered(1; z = 1, needed = 1)))
println(outcome(() -> ordered(1; j = 1.0, z = 1, needed = 1)))
println((outcome(mistyped), outcome(() -> mistyped(k = 1.5)), mistyped(k = 4)))

# Further arguments may have a default, which is one argument.
further(a, b... = (1, 2)) = b
typed(a = 1, b::Int... = a + 1; k = 0) = (a, b, k)
println((further(1), further(1, 2, 3), typed(), typed(5; k = 1), typed(1, 2, 3), ((x... = 7) -> x)()))

struct Two
    a
    b
    Two(values...) = new(values...)
end
for values in ([1], [1, 2], [1, 2, 3])
    println(try Two(values...) catch e; e end)
end
println(NamedTuple)
