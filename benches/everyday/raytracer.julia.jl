struct Vec
    x::Float64
    y::Float64
    z::Float64
end

struct Sphere
    centre::Vec
    radius::Float64
end

struct Ground
    height::Float64
end

function plus(a::Vec, b::Vec)
    return Vec(a.x + b.x, a.y + b.y, a.z + b.z)
end

function minus(a::Vec, b::Vec)
    return Vec(a.x - b.x, a.y - b.y, a.z - b.z)
end

function scale(a::Vec, factor::Float64)
    return Vec(a.x * factor, a.y * factor, a.z * factor)
end

function dot(a::Vec, b::Vec)
    return a.x * b.x + a.y * b.y + a.z * b.z
end

function unit(a::Vec)
    return scale(a, 1.0 / sqrt(dot(a, a)))
end

# How far along the ray the shape is; not positive if it is missed.
function hit(sphere::Sphere, origin::Vec, direction::Vec)
    offset = minus(sphere.centre, origin)
    along = dot(offset, direction)
    square = along * along - dot(offset, offset) + sphere.radius * sphere.radius
    return square < 0.0 ? 0.0 : along - sqrt(square)
end

function hit(ground::Ground, origin::Vec, direction::Vec)
    return direction.y >= 0.0 ? 0.0 : (ground.height - origin.y) / direction.y
end

function normal(sphere::Sphere, point::Vec)
    return unit(minus(point, sphere.centre))
end

function normal(ground::Ground, point::Vec)
    return Vec(0.0, 1.0, 0.0)
end

function is_shaded(scene, point::Vec, light::Vec)
    for shape in scene
        if hit(shape, point, light) > 0.0001
            return true
        end
    end
    return false
end

function trace(scene, origin::Vec, direction::Vec, light::Vec, bounces::Int64)
    nearest = nothing
    distance = 1.0e9
    for shape in scene
        d = hit(shape, origin, direction)
        if d > 0.0001 && d < distance
            nearest = shape
            distance = d
        end
    end
    if nearest === nothing
        return 0.2
    end
    point = plus(origin, scale(direction, distance))
    outward = normal(nearest, point)
    brightness = is_shaded(scene, point, light) ? 0.0 : max(dot(outward, light), 0.0)
    if bounces == 0
        return brightness
    end
    reflected = minus(direction, scale(outward, 2.0 * dot(direction, outward)))
    return 0.6 * brightness + 0.4 * trace(scene, point, reflected, light, bounces - 1)
end

function main(n::Int64)
    scene = Union{Sphere,Ground}[Ground(-1.0)]
    for i = 1:12
        push!(scene, Sphere(Vec(1.5 * (i % 4) - 2.25, 0.4 * (i % 3) - 0.3, 3.0 + 0.5 * i), 0.7))
    end
    light = unit(Vec(1.0, 2.0, -1.0))
    total = 0
    for row = 0:(n - 1)
        for column = 0:(n - 1)
            direction = unit(Vec(column / n - 0.5, 0.5 - row / n, 1.0))
            total += trunc(Int, 255.0 * trace(scene, Vec(0.0, 0.0, 0.0), direction, light, 4))
        end
    end
    println("brightness ", total)
end

main(parse(Int, readline()))
