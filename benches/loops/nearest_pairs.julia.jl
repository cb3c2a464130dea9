# For each of n points, the distance to its nearest neighbour and how many lie within a radius.
struct Point
    x::Float64
    y::Float64
end

function main(n)
    seed = 7
    points = Point[]
    for _ in 1:n
        seed = seed * 48271 % 2147483647
        x = seed / 2147483647
        seed = seed * 48271 % 2147483647
        push!(points, Point(x, seed / 2147483647))
    end
    total = 0.0
    crowded = 0
    for round in 1:3, i in 1:n
        p = points[i]
        nearest = Inf
        close = 0
        for j in 1:n
            j == i && continue
            q = points[j]
            d = (p.x - q.x)^2 + (p.y - q.y)^2
            nearest = min(nearest, d)
            d < 0.001 * round && (close += 1)
        end
        total += sqrt(nearest)
        crowded += close
    end
    println(total, " ", crowded)
end

main(parse(Int, readline()))
