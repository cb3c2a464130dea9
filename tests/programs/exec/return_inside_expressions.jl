function f(n)
    total = 1 + (if n > 0 return "early" end; 2)
    [total, n < 0 && return "negative"]
end
function g()::Float64
    while true
        for i = 1:3 i == 2 && return i end
    end
end
println(f(1), " ", f(0), " ", f(-1), " ", g())
x = 1
x = (return; 2)
println(x)
