# Marches a ray for each pixel of an n by n image towards two spheres and a floor.
function distance(x, y, z)
    a = sqrt(x * x + y * y + (z - 4.0)^2) - 1.0
    b = sqrt((x - 1.5)^2 + (y + 0.3)^2 + (z - 3.0)^2) - 0.6
    return min(a, b, y + 1.0)
end

function main(n)
    depth = zeros(n, n)
    for frame in 1:3, j in 1:n, i in 1:n
        u, v = (2i - n) / n + 0.01 * frame, (n - 2j) / n
        len = sqrt(u * u + v * v + 1.0)
        dx, dy, dz = u / len, v / len, 1.0 / len
        t = 0.0
        for _ in 1:100
            d = distance(t * dx, t * dy, t * dz)
            (d < 1e-4 || t > 50.0) && break
            t += d
        end
        depth[i, j] = t
    end
    total = 0.0
    for t in depth
        total += t
    end
    println(total)
end

main(parse(Int, readline()))
