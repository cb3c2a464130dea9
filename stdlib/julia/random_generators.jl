# Sources of random bits. Xoshiro256++ is seeded as in Julia, through SHA-256, and so gives Julia's numbers.

"A source of random numbers. A new one needs only a method for `rand(rng, UInt64)`."
abstract type AbstractRNG end

"The Xoshiro256++ generator. `Xoshiro(seed)` always gives the same numbers, and `Xoshiro()` new ones."
mutable struct Xoshiro <: AbstractRNG
    s0::UInt64
    s1::UInt64
    s2::UInt64
    s3::UInt64
end

"The generator that is used where none is given."
struct TaskLocalRNG <: AbstractRNG end

"Random numbers from the operating system."
struct RandomDevice <: AbstractRNG end

entropy() = cast_int(UInt64, runtime(:random_seed))

const DEFAULT_GENERATOR = new(Xoshiro, entropy(), entropy(), entropy(), entropy())
const GLOBAL_RNG = TaskLocalRNG()

default_rng() = TaskLocalRNG()

const XoshiroLike = Union{Xoshiro,TaskLocalRNG}

state_of(rng::XoshiroLike) = rng isa Xoshiro ? rng : DEFAULT_GENERATOR
state_words(rng) = (state_of(rng).s0, state_of(rng).s1, state_of(rng).s2, state_of(rng).s3)

function set_state!(rng, words)
    state = state_of(rng)
    state.s0, state.s1, state.s2, state.s3 = words
    rng isa TaskLocalRNG && (FORK_COUNTER[] = state.s0 + 3 * state.s1 + 5 * state.s2 + 7 * state.s3)
    rng
end

Xoshiro(seed = nothing) = seed!(Xoshiro(0, 0, 0, 0), seed)
copy(rng::XoshiroLike) = Xoshiro(state_words(rng)...)
copy!(to::XoshiroLike, from::XoshiroLike) = set_state!(to, state_words(from))
==(a::XoshiroLike, b::XoshiroLike) = state_words(a) == state_words(b)
hash(rng::XoshiroLike, h::UInt) = hash(state_words(rng), h)
show(io::IO, ::Xoshiro) = unsupported("showing a generator")

"Starts a generator afresh: from a seed, or unpredictably."
seed!(seed = nothing) = seed!(TaskLocalRNG(), seed)
seed!(rng::AbstractRNG) = seed!(rng, nothing)

function seed!(rng::XoshiroLike, ::Nothing)
    rng isa TaskLocalRNG && (SEEDING.start = nothing)
    set_state!(rng, (entropy(), entropy(), entropy(), entropy()))
end


function seed!(rng::XoshiroLike, seed)
    digest = sha256_words(seed_bytes(seed))
    set_state!(rng, ntuple(i -> bswap(UInt64(digest[2i-1]) << 32 | digest[2i]), Val(4)))
    rng isa TaskLocalRNG && (SEEDING.start = state_words(rng))
    rng
end

"The state that `seed!` last gave the default generator. In a program that never seeds it, that is known to be `nothing`."
mutable struct Seeding
    start
end

const SEEDING = new(Seeding, nothing)

"Starts the default generator from its seed again, as each `@testset` does. `resume_generator` takes the result."
function rewind_generator()
    start = SEEDING.start
    start === nothing && return nothing
    paused = (start, state_words(TaskLocalRNG()), FORK_COUNTER[])
    set_state!(TaskLocalRNG(), start)
    paused
end

function resume_generator(paused)
    SEEDING.start = paused === nothing ? nothing : paused[1]
    paused === nothing && return nothing
    set_state!(TaskLocalRNG(), paused[2])
    FORK_COUNTER[] = paused[3]
    nothing
end

"A linear congruential sequence that takes one step for each new task."
const FORK_COUNTER = Ref(UInt64(0))

"Gives a new task its own generator, mixed from its parent's as in Julia. `resume_generator` takes the result."
function fork_generator()
    count = FORK_COUNTER[]
    words = state_words(TaskLocalRNG())
    salts = (0x214c146c88e47cb7, 0xa66d8cc21285aafa, 0x68c7ef2d7b1a54d4, 0xb053a7d7aa238c61)
    factors = (0xaef17502108ef2d9, 0xf34026eeb86766af, 0x38fd70ad58dd9fbb, 0x6677f9b93ab0c04d)
    set_state!(TaskLocalRNG(), map((word, salt, factor) -> forked_word(word, xor(count, salt), factor), words, salts, factors))
    FORK_COUNTER[] = count * 0xd1342543de82ef95 + 1
    (SEEDING.start, words, FORK_COUNTER[])
end

function forked_word(word::UInt64, weight::UInt64, factor::UInt64)
    word += weight * (2word + 1)
    word = xor(word, word >> (word >> 59 + 5)) * factor
    xor(word, word >> 43)
end

# The last byte tells the kinds of seed apart.
function seed_bytes(text::AbstractString)
    padding = 4 - ncodeunits(text) % 4
    UInt8[codeunits(text); fill(padding, padding); 0x05]
end

seed_bytes(words::AbstractArray{<:Union{UInt32,UInt64}}) = push!([(word >> shift) % UInt8 for word in words for shift in 0:8:56], 0x10)

# The magnitude in groups of four bytes, lowest first, and one more byte if the seed is negative.
function seed_bytes(seed::Integer)
    left = signbit(seed) ? ~seed : seed
    bytes = UInt8[]
    while isempty(bytes) || !iszero(left) || length(bytes) % 4 != 0
        push!(bytes, rem(left, UInt8))
        left >>= 8
    end
    signbit(seed) ? push!(bytes, 0x01) : bytes
end

@inline function next_word(rng::Xoshiro)
    s0 = rng.s0
    s1 = rng.s1
    s3 = rng.s3
    word = add_int(rotate_word(add_int(s0, s3), 23), s0)
    mixed2 = xor_int(rng.s2, s0)
    mixed3 = xor_int(s3, s1)
    rng.s0 = xor_int(s0, mixed3)
    rng.s1 = xor_int(s1, mixed2)
    rng.s2 = xor_int(mixed2, shl_int(s1, 17))
    rng.s3 = rotate_word(mixed3, 45)
    word
end

next_word(::TaskLocalRNG) = next_word(DEFAULT_GENERATOR)
next_word(::RandomDevice) = entropy()

function next_word(rng::AbstractRNG)
    has_own_method(rand, rng, SamplerType{UInt64}()) && return rand(rng, SamplerType{UInt64}())
    has_own_method(rand, rng, UInt64) || unsupported("a generator without a method for rand(rng, UInt64)")
    rand(rng, UInt64)
end

# Calls `use(i, word)` for `count` words, in any order. As in Julia, the first groups of eight come from eight new generators.
function each_bulk_word(use, rng::XoshiroLike, groups::Int, count::Int)
    grouped = 8 * groups
    if grouped > 0
        lanes = [Xoshiro(0x02011ce34bce797f * next_word(rng), 0, 0, 0) for _ in 1:8]
        foreach(lane -> lane.s1 = 0x5a94851fb48a6e05 * next_word(rng), lanes)
        foreach(lane -> lane.s2 = 0x3688cf5d48899fa7 * next_word(rng), lanes)
        foreach(lane -> lane.s3 = 0x867b4bb4c42e5661 * next_word(rng), lanes)
        # One generator at a time keeps its state in registers, and a stretch at a time stays in the cache.
        for before in 0:1024:grouped-1, k in 1:8
            lane = lanes[k]
            for i in before+k:8:min(before + 1024, grouped)
                use(i, next_word(lane))
            end
        end
    end
    for i in grouped+1:count
        use(i, next_word(rng))
    end
end
