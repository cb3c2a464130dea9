# Structs and multiple dispatch: the types of all the arguments choose the method.
# lang: petit

struct Circle
    radius::Float64
end

struct Square
    side::Float64
end

function area(c::Circle) 3.141592653589793 * c.radius^2 end
function area(s::Square) s.side^2 end

function fits(inner::Circle, outer::Circle) inner.radius <= outer.radius end
function fits(inner::Circle, outer::Square) 2inner.radius <= outer.side end
function fits(inner::Square, outer::Circle) inner.side <= sqrt(2) * outer.radius end
function fits(inner::Square, outer::Square) inner.side <= outer.side end

shapes = [Circle(1), Square(1.5), Circle(2), Square(4)]
for i = 0:3
    print(shapes[i], " has area ", area(shapes[i]), " and fits in:")
    for j = 0:3
        i != j && fits(shapes[i], shapes[j]) && print(" ", shapes[j])
    end
    println()
end
