struct Point x; y end
function walk(n)
    p = Point(0, 1)
    while p.x < n p = Point(p.y, p.x + p.y) end
    p
end
println(walk(input_int()))
