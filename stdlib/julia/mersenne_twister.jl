# `MersenneTwister`: Saito and Matsumoto's dSFMT-19937, which makes floats in [1, 2) two at a time.
# Julia draws them ahead into one store for floats and one for integers, so the numbers depend on those stores' sizes.

const TWISTER_WORDS = 382
const TWISTER_STORE = 1002

"A generator that gives Julia's numbers for a seed."
mutable struct MersenneTwister <: AbstractRNG
    # A ring of the latest outputs, and then two words that are carried from step to step.
    state::Vector{UInt64}
    oldest::Int
    # Each store is used up from its end.
    floats::Vector{UInt64}
    integers::Vector{UInt64}
    is_seeded::Bool
end

MersenneTwister(seed = nothing) = seed!(MersenneTwister(UInt64[], 0, UInt64[], UInt64[], false), seed)
copy(rng::MersenneTwister) = MersenneTwister(copy(rng.state), rng.oldest, copy(rng.floats), copy(rng.integers), rng.is_seeded)
show(io::IO, ::MersenneTwister) = unsupported("showing a generator")

function ==(a::MersenneTwister, b::MersenneTwister)
    return a.state == b.state && a.oldest == b.oldest && a.floats == b.floats && a.integers == b.integers
end
hash(rng::MersenneTwister, h::UInt) = hash((rng.state, rng.oldest, rng.floats, rng.integers), h)

function seed!(rng::MersenneTwister, seed)
    halves = spread_key(map(bswap, sha256_words(seed_bytes(seed === nothing ? entropy() : seed))))
    state = [UInt64(halves[i+1]) << 32 | halves[i] for i in 1:2:length(halves)]
    for i in 1:TWISTER_WORDS
        state[i] = state[i] & 0x000fffffffffffff | 0x3ff0000000000000
    end
    # The parity of these bits decides whether the period is full.
    checked = xor(xor(state[end-1], 0x90014964b32f4329) & 0x3d84e1ac0dc82880, xor(state[end], 0x3b8d12ac548a7c7a) & 1)
    state[end] = xor(state[end], iseven(count_ones(checked)))
    rng.state = state
    rng.oldest = 0
    rng.is_seeded = seed !== nothing
    empty!(rng.floats)
    empty!(rng.integers)
    return rng
end

"The state's 32-bit halves, into which two rounds mix the key."
function spread_key(key::Vector{UInt32})
    size = 2 * TWISTER_WORDS + 4
    halves = fill(0x8b8b8b8b, size)
    for (combine, mix, factor) in ((xor, +, 0x0019660d), (+, xor, 0x5d588b65)), i in 0:size-1
        here, middle, lagged, before = map(offset -> mod(i + offset, size) + 1, (0, 378, 389, -1))
        r = combine(halves[here], halves[middle], halves[before])
        r = xor(r, r >> 27) * factor
        halves[middle] = mix(halves[middle], r)
        r += (mix === xor ? -i : i == 0 ? length(key) : i + get(key, i, 0)) % UInt32
        halves[lagged] = mix(halves[lagged], r)
        halves[here] = r
    end
    return halves
end

"The bits of the next floats, of which there must be an even number."
function twister_outputs(rng::MersenneTwister, count::Int)
    state = unchecked(rng.state)
    words = blank_array(UInt64, (count,))
    outputs = unchecked(words)
    low = state[TWISTER_WORDS+1]
    high = state[TWISTER_WORDS+2]
    at = rng.oldest
    for i in 1:2:count
        ahead = at < TWISTER_WORDS - 234 ? at + 234 : at + 234 - TWISTER_WORDS
        turned_low = bitrotate(low, 32)
        low = xor(state[at+1] << 19, bitrotate(high, 32), state[ahead+1])
        high = xor(state[at+2] << 19, turned_low, state[ahead+2])
        outputs[i] = state[at+1] = xor(state[at+1], low >> 12, low & 0x000ffafffffffb3f)
        outputs[i+1] = state[at+2] = xor(state[at+2], high >> 12, high & 0x000ffdfffc90fffd)
        at = at + 2 == TWISTER_WORDS ? 0 : at + 2
    end
    state[TWISTER_WORDS+1] = low
    state[TWISTER_WORDS+2] = high
    rng.oldest = at
    return words
end

@inline stocked_floats(rng::MersenneTwister) = isempty(rng.floats) ? restock_floats!(rng) : rng.floats
@noinline restock_floats!(rng::MersenneTwister) = rng.floats = reverse(twister_outputs(rng, TWISTER_STORE))

next_float_bits(rng::MersenneTwister) = pop!(stocked_floats(rng))

function next_word(rng::MersenneTwister)
    isempty(rng.integers) && (rng.integers = twister_integers(rng))
    return pop!(rng.integers)
end

"A float's top 12 bits are fixed, so one more pair of floats makes up those of each four pairs."
@noinline function twister_integers(rng::MersenneTwister)
    words = twister_outputs(rng, TWISTER_STORE + 252)
    for pair in 0:TWISTER_STORE÷2-1
        spare = TWISTER_STORE + 2 * (pair >> 2)
        filling = new(UInt128, words[spare+1], words[spare+2]) << (48 - 12 * (pair & 3))
        words[2pair+1] = xor(words[2pair+1], filling.low)
        words[2pair+2] = xor(words[2pair+2], filling.high)
    end
    return resize!(words, TWISTER_STORE)
end

draw_52_bits(rng::MersenneTwister) = (next_float_bits(rng) & 0x000fffffffffffff) % Int

function draw_scalar(rng::MersenneTwister, ::Type{T}) where {T}
    T === Float64 && return bitcast(Float64, next_float_bits(rng)) - 1.0
    T === Float32 && return Float32(draw_52_bits(rng) & 0x007fffff) / 8388608.0f0
    return type_size(T) === 8 ? next_word(rng) % T : next_float_bits(rng) % T
end

"The bits of many floats. Most of a long run bypasses the store."
function float_words(rng::MersenneTwister, count::Int)
    count == 0 && stocked_floats(rng)
    direct = count < TWISTER_WORDS + 2 ? 0 : (count - 2) & -2
    words = twister_outputs(rng, direct)
    for _ in direct+1:count
        push!(words, next_float_bits(rng))
    end
    return words
end

function float_pairs(rng::MersenneTwister, count::Int)
    words = float_words(rng, 2count)
    return UInt128[new(UInt128, words[2i-1], words[2i]) for i in 1:count]
end

function fill_from_floats!(from_bits, rng::MersenneTwister, items::Array{Float64})
    for (i, word) in enumerate(float_words(rng, length(items)))
        items[i] = from_bits(rng, (word & 0x000fffffffffffff) % Int)
    end
    return items
end

"Blocks whose every bit is random. Each at the front is spent on the fixed bits of four at the back, and then drawn again."
function random_blocks(rng::MersenneTwister, count::Int)
    blocks = float_pairs(rng, count)
    while count >= 5
        spent = count ÷ 5
        for donor in 1:spent, shift in 48:-12:12
            blocks[count] = xor(blocks[count], blocks[donor] << shift)
            count -= 1
        end
        copyto!(blocks, float_pairs(rng, spent))
    end
    count == 0 && return blocks
    high = next_float_bits(rng)
    spare = new(UInt128, next_float_bits(rng), high)
    for i in 1:count
        blocks[i] = xor(blocks[i], spare << 12i)
    end
    return blocks
end

"Cuts each block into elements, lowest bits first. `another` gives those that no whole block covers."
function fill_from_blocks!(from_bits, another, items::Array{T}, blocks::Vector{UInt128}) where {T}
    share = 16 ÷ sizeof(T)
    for i in eachindex(items)
        block, place = divrem(i - 1, share)
        items[i] = block < length(blocks) ? from_bits(blocks[block+1] >> (8 * sizeof(T) * place)) : another(place)
    end
    return items
end

fill_in_bulk!(rng::MersenneTwister, items::Array{Float64}) = fill_from_floats!((_, bits) -> bits / 4503599627370496.0, rng, items)

function fill_in_bulk!(rng::MersenneTwister, items::Array{T}) where {T<:Integer}
    return fill_from_blocks!(bits -> bits % T, _ -> draw(rng, T), items, random_blocks(rng, length(items) * sizeof(T) ÷ 16))
end

function fill_in_bulk!(rng::MersenneTwister, items::Array{Float32})
    blocks = map(pair -> xor(pair, pair << 26), float_pairs(rng, length(items) ÷ 4))
    return fill_from_blocks!(bits -> Float32(bits % UInt32 & 0x007fffff) / 8388608.0f0, _ -> draw(rng, Float32), items, blocks)
end

function fill_in_bulk!(rng::MersenneTwister, flags::Array{Bool})
    pairs = float_pairs(rng, length(flags) ÷ 16)
    spare = isempty(pairs) ? next_float_bits(rng) : xor(pairs[1].low, pairs[1].low >> 17)
    return fill_from_blocks!(isodd, place -> isodd(spare >> place), flags, map(pair -> xor(pair, pair << 5), pairs))
end
