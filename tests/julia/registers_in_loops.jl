# What loops keep in registers, or compute in another way, must still be what memory and arithmetic say.

function interleave!(a, b, n)
    for i in 1:n
        push!(a, i + length(b))
        push!(b, -length(a))
    end
    return a
end
shared = Int[]
println(interleave!(Int[], Int[], 7), interleave!(shared, shared, 7))

# The new vector is reached again through the table.
function grows_under_another_name(n)
    fresh = Int[]
    table = [Int[], fresh]
    for i in 1:n
        push!(fresh, length(fresh))
        push!(table[i%2+1], 100 + length(fresh))
    end
    return table
end
println(grows_under_another_name(9))

@noinline same(a) = a
@noinline made(n) = fill(n, n)
function returned(n)
    a = made(2)
    b = same(a)
    c = made(3)
    for i in 1:n
        push!(a, length(b))
        push!(b, length(c))
        push!(c, length(a))
    end
    return a, c
end
println(returned(6))

function until_failure(queue, limit)
    seen = Int[]
    try
        while true
            x = popfirst!(queue)
            push!(seen, x)
            x < limit && push!(queue, 2x, 2x + 1)
        end
    catch error
        println(typeof(error), " ", length(queue), " ", length(seen), " ", sum(seen))
    end
end
until_failure([1], 40)

function total_if(wanted, xs, start)
    up = down = start
    for x in xs
        wanted(x) && (up += x)
        wanted(x) || (down -= x)
    end
    return up, down
end
for start in (0.0, -0.0, Inf), xs in ([0.0], [-0.0], [NaN, 1.0], [2.0, -Inf])
    print(total_if(>(0), xs, start), total_if(signbit, xs, start))
end
println()

turn(x::T, n) where {T} = (x << n) | (x >>> (8 * sizeof(T) - n))
function stirred(x, rounds)
    for i in 1:rounds
        x = turn(x, 7) + bitrotate(x, i) * oftype(x, 77) - bitrotate(x, -3) + turn(x, i % 33)
    end
    return x, bswap(x), bitreverse(x)
end
foreach(T -> println(stirred(-19 % T, 70)), (UInt8, Int16, UInt32, Int32, UInt64, Int64, UInt128))

const STEPS = ((0, 1.5), (1, -0.0), (-1, 2.5))
println([STEPS[i%3+1] for i in 1:4], [step for step in STEPS if step[1] <= 0])
println([(a, b, c) for a in 1:2, b in "x", c in (0.5, 1.5)], map(Tuple, CartesianIndices((2:3, 1:2:3))))
square = [1 2; 3 4]
println(square .* square', square' .+ [10, 20], [1 2 3]' .+ square[1:1, :], view(square, [2, 1], :) .- square')
println(clamp(NaN, 0.0, 1.0), clamp(5, 7, 3), clamp(-0.0, 0.0, 1.0), clamp(0x09, 0x01, 0x04))
