# Counts which of n points lie inside a polygon of 2,000 corners, by crossings.
function inside(px, py, xs, ys)
    crossed = false
    j = length(xs)
    for i in 1:length(xs)
        if (ys[i] > py) != (ys[j] > py) && px < (xs[j] - xs[i]) * (py - ys[i]) / (ys[j] - ys[i]) + xs[i]
            crossed = !crossed
        end
        j = i
    end
    return crossed
end

function main(n)
    radius(k) = 0.5 + 0.4 * (k * 37 % 101) / 101
    xs = [round(radius(k) * cos(2pi * k / 2000); digits = 9) for k in 1:2000]
    ys = [round(radius(k) * sin(2pi * k / 2000); digits = 9) for k in 1:2000]
    hits = 0
    for i in 1:n
        hits += inside((i * 7919 % 10007) / 5003.5 - 1, (i * 104729 % 10009) / 5004.5 - 1, xs, ys)
    end
    println(hits)
end

main(parse(Int, readline()))
