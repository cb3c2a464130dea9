struct Square
    side
end

struct Circle
    radius
end

function area(s::Square)
    s.side * s.side
end

function area(c::Circle)
    3.14 * c.radius * c.radius
end

function total(shapes, weights, n)
    sum = 0
    for i = 1:n
        shape = shapes[i % 2]
        sum += weights[i] * area(shape)
    end
    sum
end

function twice(x)
    x + x
end

function report(x)
    println("</script><!-- <img src=x onerror=alert(1)> 😀 ", [twice(x)][x])
end

n = input_int()
shapes = [Square(n), Circle(1.5 * n)]
weights = newarray(n + 1, 3)
println(total(shapes, weights, n))
println(twice(n), twice(0.5 * n))
report(n)
