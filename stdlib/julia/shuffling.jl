# Random orders and subsets.

# A position in `1:count`, from as many low bits as `mask` has.
function draw_position(rng, count::Int, mask::Int)
    while true
        position = draw_52_bits(rng) & mask
        position < count && return position + 1
    end
end

position_mask(i::Int) = max(3, shl_int(1, top_set_bit(i - 1)) - 1)

"Puts the elements in a random order."
shuffle!(items::AbstractArray) = shuffle!(TaskLocalRNG(), items)

function shuffle!(rng::AbstractRNG, items::AbstractArray)
    for i in 2:length(items)
        j = draw_position(rng, i, position_mask(i))
        items[i], items[j] = items[j], items[i]
    end
    items
end

# Only the rarer value needs to be placed.
function shuffle!(rng::AbstractRNG, flags::AbstractArray{Bool})
    rarer = 2 * count(flags) <= length(flags)
    left = count(==(rarer), flags)
    fill!(flags, !rarer)
    while left > 0
        i = draw(rng, 1:length(flags))
        left -= flags[i] != rarer
        flags[i] = rarer
    end
    flags
end

"A copy in a random order."
shuffle(items::AbstractArray) = shuffle(TaskLocalRNG(), items)
shuffle(rng::AbstractRNG, items::AbstractArray) = shuffle!(rng, copyto!(similar(items), items))

"The integers from 1 to `n` in a random order."
randperm(n::Integer) = randperm(TaskLocalRNG(), n)
randperm(rng::AbstractRNG, n::Integer) = randperm!(rng, Vector{typeof(n)}(undef, n))
randperm!(items::Array) = randperm!(TaskLocalRNG(), items)
randperm!(rng::AbstractRNG, items::Array) = shuffle!(rng, copyto!(items, 1:length(items)))

"A random permutation that is one cycle."
randcycle(n::Integer) = randcycle(TaskLocalRNG(), n)

randcycle(rng::AbstractRNG, n::Integer) = randcycle!(rng, Vector{typeof(n)}(undef, n))
randcycle!(items::Array) = randcycle!(TaskLocalRNG(), items)

function randcycle!(rng::AbstractRNG, items::Array)
    copyto!(items, 1:length(items))
    for i in 2:length(items)
        j = draw_position(rng, i - 1, position_mask(i))
        items[i], items[j] = items[j], items[i]
    end
    items
end

"The elements in their order, each kept with probability `p`."
randsubseq(items::AbstractArray, p::Real) = randsubseq(TaskLocalRNG(), items, p)

randsubseq(rng::AbstractRNG, items::AbstractArray, p::Real) = randsubseq!(rng, eltype(items)[], items, p)
randsubseq!(kept::AbstractVector, items::AbstractArray, p::Real) = randsubseq!(TaskLocalRNG(), kept, items, p)

function randsubseq!(rng::AbstractRNG, kept::AbstractVector, items::AbstractArray, p::Real)
    0 <= p <= 1 || throw_argument_error("probability $p not in [0,1]")
    empty!(kept)
    p > 0.15 && return append!(kept, Filter(_ -> p == 1 || rand(rng) <= p, items))
    # The gaps between rare choices are exponential, so one draw finds the next.
    mean_gap = -1 / log1p(-p)
    last_kept = 0
    while p > 0 && (gap = randexp(rng) * mean_gap) < length(items) - last_kept
        last_kept += ceil(Int, gap)
        push!(kept, items[last_kept])
    end
    kept
end
