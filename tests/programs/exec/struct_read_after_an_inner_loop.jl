# A struct that the inner loop picks is among its results.
struct Point
    x
    y
end
function nearest(points, weights, sums)
    for i = 0:array_length(sums) - 1
        sum = 0.0
        last = points[0]
        for k = 0:array_length(points) - 1
            last = points[k]
            sum += last.x * weights[i + k]
        end
        sums[i] = sum + last.y
    end
    sums
end
points = newarray(7 + array_length(input_string()), Point(0.5, 2.0))
points[6] = Point(1.0, 3.0)
println(nearest(points, newarray(30, 2.0), newarray(18, 0.0)))
