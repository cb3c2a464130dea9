# Definitions and globals inside top-level statements.
begin
    local t = 5
    u = t + 1
end
println(u, @isdefined(t))
@isdefined(helper) || (helper() = "made")
println(helper())
let n = 0
    global function tick()
        n += 1
    end
    global reset() = (n = 0)
end
tick(); tick(); println(tick()); reset(); println(tick())
let
    struct Hidden; x::Int; end
    Base.show(io::IO, h::Hidden) = print(io, "<", h.x, ">")
    double(h) = Hidden(2h.x)
    println(double(Hidden(2)))
end
for i in 1:2
    square(x) = x * i
    global last_square = square(3)
end
println(last_square)
x = begin
    y = 2
    y + 1
end
println(x, y)
function setup()
    global fresh = 1
    global other
    other = 2
    for _ in 1:2
        other += 1
    end
end
setup(); println(fresh, other)
if VERSION >= v"1.0"
    const NEW = true
    g() = 1
end
println(NEW, g())
i = 0
while i < 2
    global i += 1
end
println(i)
z = let a = 1, f(x) = x < 1 ? a : f(x - 1), (p, q) = (2, 3)
    f(3) + p + q
end
println(z)
function (@main)(args)
    println("main ", length(args))
    0
end
