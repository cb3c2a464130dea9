# Which variable a name means, and which value a closure sees.
function a()
    x = 0
    for i in 1:3
        f() = i
        x += f()
    end
    let x = x; x += 1; end
    try; x += 1; y = 1; catch; end
    x, @isdefined(y)
end
println(a())
function b(n)
    if n > 0
        g = x -> x + n
    else
        g = x -> x - 1
    end
    n = 100
    g(1)
end
println(b(1), b(0))
function c()
    r = []
    i = 0
    @label top
    i += 1
    j = i
    push!(r, () -> j)
    i < 2 && @goto top
    [f() for f in r]
end
println(c())
function d(xs)
    best = nothing
    for x in xs
        (best === nothing || x > best) && (best = x)
    end
    [best + x for x in xs]
end
println(d([1, 3]))
function e()
    global gv = 1
    inner() = (gv += 1)
    inner()
    gv
end
println(e())
function f(x)
    helper(a) = a + x
    helper(a, b; k = 0) = a + b + k
    helper(1), helper(1, 2; k = 3)
end
println(f(1))
function g()
    n = 0
    while true
        n += 1
        for i in 1:3, j in 1:3
            j == 2 && break
            n += 10
        end
        n > 20 && return n
    end
end
println(g())
h(T) = (x::T = 1; x); println(h(Float64))
function k(); local a, b = 1, 2; local c; c = a + b; end; println(k())
y = 1
function l(); y = y + 1; end
println(try l() catch err; typeof(err) end)
try; error("a"); catch e1; global saved = e1; end; println(saved, @isdefined(e1))
