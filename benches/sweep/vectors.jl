# Building, copying and reducing vectors of 10 and a million elements.

include("harness.jl")

const INTEGERS = inputs(integers, 10, 10^6)
const REALS = inputs(fractions, 10, 10^6)
const MASKS = inputs((n, seed) -> (fractions(n, seed) .> 0.5, fractions(n, 2seed) .> 0.5), 10, 10^6)

function through_queue(xs)
    queue = Int[]
    for x in xs
        push!(queue, x, x + 1)
        popfirst!(queue)
    end
    queue
end

case(xs -> foldl(push!, xs; init = Int[]), "push!", INTEGERS)
case(xs -> foldl(pushfirst!, xs; init = Int[]), "pushfirst!", INTEGERS)
case(through_queue, "queue", INTEGERS)
case(copy, "copy", INTEGERS)
case(xs -> fill(xs[1], length(xs)), "fill", INTEGERS)
case(xs -> xs[2:end], "slice", INTEGERS)
case(xs -> vcat(xs, xs), "vcat", INTEGERS)
case(reverse, "reverse", INTEGERS)
case(xs -> circshift(xs, 3), "circshift", INTEGERS)
case(xs -> filter(iseven, xs), "filter", INTEGERS)
case(xs -> map(x -> 3x + 1, xs), "map", INTEGERS)
case(xs -> count(iseven, xs), "count", INTEGERS)
case(sum, "sum integers", INTEGERS)
case(maximum, "maximum integers", INTEGERS)
case(sum, "sum floats", REALS)
case(maximum, "maximum floats", REALS)
case(extrema, "extrema", REALS)
case(cumsum, "cumsum", INTEGERS)
case(xs -> 2 .* xs .+ xs .^ 2, "broadcast", REALS)
case(xs -> xs[xs.>0.5], "mask", REALS)
case(xs -> repeat(xs; inner = 2), "repeat inner", INTEGERS)
case(xs -> xs == copy(xs), "equal vectors", INTEGERS)
case(masks -> count(masks[1] .& masks[2]), "and of masks", MASKS)
