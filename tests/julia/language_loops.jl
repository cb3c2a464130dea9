# Each iteration has its own variables.
function f()
    fs = []
    for i in 1:2, j in 1:2
        push!(fs, () -> (i, j))
        i += 10
    end
    local g
    gs = []
    for k in 1:2
        g = () -> (k, g)
        push!(gs, g)
    end
    println([h() for h in fs], " ", gs[1]()[2]()[1])
    n = 0
    while (n += 1) < 4
        if n > 1
            print(@isdefined(seen), " ")
        end
        seen = n
    end
    for outer n in 5:6 end
    println(n)
    x = 1
    for v in (x = [1, 2, 3])
        x = v
        print(v)
    end
    println(x)
end
f()
