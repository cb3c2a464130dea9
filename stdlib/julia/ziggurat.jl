# Normal and exponential draws, by Marsaglia and Tsang's ziggurat: 256 layers of equal area cover the density.
# The first layer is the base with its tail; the others grow wider from the top down.

struct Layer
    # The layer's width, for each unit of the random integer.
    scale::Float64
    # An integer below this lies wholly under the curve.
    inside::Int
end

function layers_of(scales::Vector{Float64}, units::Float64)
    narrower(i) = i == 1 ? scales[256] : i == 2 ? 0.0 : scales[i-1]
    [Layer(scales[i], trunc(Int, narrower(i) / scales[i] * units)) for i in 1:256]
end

const NORMAL_LAYERS = layers_of(NORMAL_WIDTHS, 2251799813685248.0)
const EXPONENTIAL_LAYERS = layers_of(EXPONENTIAL_WIDTHS, 4503599627370496.0)

normal_density(x) = exp(-0.5 * x * x)
exponential_density(x) = exp(-x)

# Whether a random height in layer `i` lies under the curve at `x`.
function is_under_curve(rng, density, layers, units, i, x)
    top = i == 2 ? 1.0 : density(layers[i-1].scale * units)
    bottom = density(layers[i].scale * units)
    (top - bottom) * draw(rng, Float64) + bottom < density(x)
end

@inline function normal_from(rng, bits::Int)
    size = bits >> 1
    layer = NORMAL_LAYERS[size&255+1]
    x = select(isodd(bits), -size, size) * layer.scale
    size < layer.inside ? x : normal_at_edge(rng, size, x)
end

@noinline function normal_at_edge(rng, size::Int, x::Float64)
    i = size & 255 + 1
    if i > 1
        return is_under_curve(rng, normal_density, NORMAL_LAYERS, 2251799813685248.0, i, x) ? x : randn(rng)
    end
    tail_start = 3.654152885361009
    while true
        beyond = -inv(tail_start) * log1p(-draw(rng, Float64))
        height = -log1p(-draw(rng, Float64))
        2 * height > beyond * beyond && return isodd(size >> 8) ? -tail_start - beyond : tail_start + beyond
    end
end

function exponential_from(rng, bits::Int)
    i = bits & 255 + 1
    x = bits * EXPONENTIAL_LAYERS[i].scale
    bits < EXPONENTIAL_LAYERS[i].inside && return x
    i == 1 && return 7.69711747013105 - log1p(-draw(rng, Float64))
    is_under_curve(rng, exponential_density, EXPONENTIAL_LAYERS, 4503599627370496.0, i, x) ? x : randexp(rng)
end

"A draw from the standard normal distribution, or an array of them. A generator and a type may come first."
randn(args...) = randn(TaskLocalRNG(), args...)
randn(rng::AbstractRNG, args...) = shaped_draws(normal_from, rng, args...)
randn!(items::AbstractArray) = randn!(TaskLocalRNG(), items)
randn!(rng::AbstractRNG, items::AbstractArray) = fill_draws!(normal_from, rng, items)

"A draw from the exponential distribution of mean 1, or an array of them. A generator and a type may come first."
randexp(args...) = randexp(TaskLocalRNG(), args...)
randexp(rng::AbstractRNG, args...) = shaped_draws(exponential_from, rng, args...)
randexp!(items::AbstractArray) = randexp!(TaskLocalRNG(), items)
randexp!(rng::AbstractRNG, items::AbstractArray) = fill_draws!(exponential_from, rng, items)

shaped_draws(from_bits, rng) = from_bits(rng, draw_52_bits(rng))
shaped_draws(from_bits, rng, dims...) = shaped_draws(from_bits, rng, Float64, dims...)
shaped_draws(from_bits, rng, ::Type{T}, dims...) where {T} = fill_draws!(from_bits, rng, Array{T}(undef, dims...))

function shaped_draws(from_bits, rng, ::Type{T}) where {T}
    T <: Complex || return T(shaped_draws(from_bits, rng))
    share = real(T)(0.7071067811865476)
    T(share * shaped_draws(from_bits, rng, real(T)), share * shaped_draws(from_bits, rng, real(T)))
end

# As in Julia, a longer array of Float64 takes all its words before any draw that needs more.
function fill_draws!(from_bits, rng, items)
    if rng isa XoshiroLike && items isa Array{Float64} && length(items) >= 7
        each_bulk_word((i, word) -> items[i] = cast_int(Int, word >> 12), rng, length(items) >> 3, length(items))
        for i in 1:length(items)
            items[i] = from_bits(rng, float_to_int(items[i]))
        end
    elseif rng isa MersenneTwister && items isa Array{Float64} && length(items) >= 13
        fill_from_floats!(from_bits, rng, items)
    else
        for i in eachindex(items)
            items[i] = shaped_draws(from_bits, rng, eltype(items))
        end
    end
    items
end
