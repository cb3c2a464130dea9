# lang: julia
struct Point
    x::Int
    y::Float64
end
mutable struct Node
    name::String
    next::Union{Nothing,Node}
end
struct Circle; r::Float64; end
function survey(n, scale, flag, letter, text)
    small = n % Int8
    single = Float32(scale)
    wide = Int128(n) << 80
    point = Point(n, scale)
    pair = (n, 'x', text)
    numbers = [10, 20, 30, 40]
    popfirst!(numbers)
    grid = [1.5 2.5; 3.5 4.5]
    words = ["ab", text]
    points = [point, point]
    mixed = Any[1, 2.5, "s"]
    node = Node("head", Node("tail", nothing))
    maybe = n > 100 ? n : nothing
    either = n > 1 ? scale : text
    shape = n > 1 ? point : Circle(1.0)
    optional = n > 1 ? text : nothing
    name = n > 1 ? :many : :few
    none = nothing
    total = 0
    for i in 1:n
        total += i
        garbage = collect(1:100)
    end
    return total
end
twice(x) = 2x
println(survey(twice(2), 0.5, true, '∀', "héllo"))
