# `rand`: uniform draws from a type or a collection, made of a generator's words as Julia makes them.

"A random value of a type or element of a collection, or an array of them. The default is a Float64 in [0, 1)."
rand() = draw(TaskLocalRNG(), Float64)
rand(source, rest...) = rand(TaskLocalRNG(), source, rest...)
rand(rng::AbstractRNG) = draw(rng, Float64)
rand(rng::AbstractRNG, source) = draw(rng, source)
rand(rng::AbstractRNG, count::Integer) = rand(rng, Float64, (Int(count),))
rand(rng::AbstractRNG, source, dims::Dims) = rand!(rng, Array{drawn_type(source)}(undef, dims), source)

function rand(rng::AbstractRNG, source, count::Integer, rest::Integer...)
    source isa Integer && return rand(rng, Float64, to_dims((source, count, rest...)))
    rand(rng, source, to_dims((count, rest...)))
end

drawn_type(source) = source isa Type ? source : eltype(source)

"Fills an array with random values."
rand!(items::AbstractArray, source = eltype(items)) = rand!(TaskLocalRNG(), items, source)

function rand!(rng::AbstractRNG, items::AbstractArray, source = eltype(items))
    items isa BitArray && source === Bool && return copyto!(items, bitrand(rng, length(items)))
    if rng isa Union{XoshiroLike,MersenneTwister} && source === eltype(items) && source <: Union{Bool,BitInteger,IEEEFloat}
        items isa Array && return fill_in_bulk!(rng, items)
        rng isa XoshiroLike && is_dense_view(items) && return copyto!(items, rand(rng, source, length(items)))
    end
    source === Float16 && rng isa XoshiroLike && items isa Array{Float16} && return fill_in_bulk!(rng, items)
    choices = source isa AbstractString ? collect(source) : source
    for i in eachindex(items)
        items[i] = rand(rng, choices)
    end
    items
end

is_dense_view(items) = items isa SubArray{<:Any,<:Any,<:Array,<:Tuple{AbstractUnitRange,Vararg{Any}},true}

function fill_in_bulk!(rng::XoshiroLike, items::Array{T}) where {T<:DoubleWord}
    words = rand(rng, UInt64, 2 * length(items))
    copyto!(items, T[new(T, words[2i-1], words[2i]) for i in eachindex(items)])
end

# Each word gives as many elements as fit in it, the lowest bits first.
function fill_in_bulk!(rng::XoshiroLike, items::Array{T}) where {T}
    share = div(8, type_size(T))
    each_bulk_word(rng, div(length(items) * type_size(T), 64), cld(length(items), share)) do i, word
        for k in 1:(share == 1 ? 1 : min(share, length(items) - (i - 1) * share))
            items[(i-1)*share+k] = drawn_from(T, word << (64 - k * bit_width(T)))
        end
    end
    items
end

# Each byte of a word gives one Bool at a time, from its lowest bit up.
function fill_in_bulk!(rng::XoshiroLike, flags::Array{Bool})
    groups = length(flags) < 640 ? 0 : length(flags) >> 9
    whole = length(flags) & -8
    words = cld(whole, 64)
    bytes = buffer_blank(UInt8, 8 * words + 8)
    each_bulk_word(rng, groups, words + (whole < length(flags))) do i, word
        for byte in 0:7
            buffer_set!(bytes, 8 * (i - 1) + byte, cast_int(UInt8, word >> 8byte))
        end
    end
    target = unchecked(flags)
    for group in 0:groups-1
        spread_bits!(shifted(target, 512group), bytes, 64group, 64, 512)
    end
    for word in 8groups:words-1
        spread_bits!(shifted(target, 64word), bytes, 8word, 8, whole - 64word)
    end
    spread_bits!(shifted(target, whole), bytes, 8words, 8, length(flags) - whole)
    flags
end

# Stores the lowest bits of `width` bytes, then their next bits, and so on, but no more than `count` in all.
@inline function spread_bits!(flags, bytes, start::Int, width::Int, count::Int)
    for bit in 0:7
        row = shifted(flags, bit * width)
        mask = cast_int(UInt8, 1 << bit)
        for i in 1:min(width, count - bit * width)
            row[i] = buffer_get(bytes, start + i - 1) & mask !== 0x00
        end
        count <= (bit + 1) * width && break
    end
end

"A BitArray of random values."
bitrand(dims...) = bitrand(TaskLocalRNG(), dims...)

function bitrand(rng::AbstractRNG, dims...)
    bits = BitArray(undef, dims...)
    words = rand(rng, UInt64, cld(length(bits), 64))
    for i in 0:length(bits)-1
        bits[i+1] = isodd(words[i>>6+1] >> (i & 63))
    end
    bits
end

drawn_from(::Type{Float64}, word) = mul_float(int_to_float(cast_int(Int, shr_int(word, 11))), 1.1102230246251565e-16)
drawn_from(::Type{Float32}, word) = Float32(Float64(cast_int(Int, word >> 40)) / 16777216.0)
drawn_from(::Type{T}, word) where {T} = rem(word >> (64 - bit_width(T)), T)
draw_scalar(rng, ::Type{T}) where {T} = drawn_from(T, next_word(rng))

function draw(rng, ::Type{T}) where {T}
    T <: Union{Bool,WordInteger,IEEEFloat} && return draw_scalar(rng, T)
    T <: Complex && return T(draw(rng, real(T)), draw(rng, real(T)))
    T <: Tuple && return map(S -> rand(rng, S), type_parameters(T))
    if T <: DoubleWord
        rng isa MersenneTwister && isodd(length(rng.integers)) && pop!(rng.integers)
        high = next_word(rng)
        return new(T, next_word(rng), high)
    elseif T === Char
        code = draw(rng, 0x00000000:0x0010f7ff)
        return Char(code < 0xd800 ? code : code + 0x0800)
    end
    T <: Pair && return T(rand(rng, fieldtype(T, 1)), rand(rng, fieldtype(T, 2)))
    has_own_method(rand, rng, SamplerType{T}()) && return rand(rng, SamplerType{T}())
    T <: Union{BigFloat,Float16,NamedTuple} && unsupported("a random value of this type")
    throw_method_error("no method draws a random value of this type")
end

"What a program's own methods of `rand` take: a type to draw a value of, or a value to draw from."
abstract type Sampler{E} end

struct SamplerType{T} <: Sampler{T} end

struct SamplerTrivial{T,E} <: Sampler{E}
    self::T
end

getindex(::SamplerType{T}) where {T} = T
getindex(sampler::SamplerTrivial) = sampler.self
eltype(::Type{<:Sampler{E}}) where {E} = E
Sampler(rng, source, repetition = nothing) = sampler_of(source)
sampler_of(source) = source isa Type ? SamplerType{source}() : SamplerTrivial{typeof(source),eltype(source)}(source)
draw(rng, sampler::Union{SamplerType,SamplerTrivial}) = draw(rng, sampler[])

require_choices(items) = check(!isempty(items), throw_argument_error, "collection must be non-empty")

function draw(rng, r::AbstractUnitRange{T}) where {T<:Integer}
    require_choices(r)
    T <: Union{Bool,WordInteger} || return first(r) + draw_up_to(rng, last(r) - first(r))
    U = type_size(T) === 8 ? UInt64 : UInt32
    rem(draw_below(rng, cast_int(U, last(r)) - cast_int(U, first(r)) + one(U)) + cast_int(U, first(r)), T)
end

# Lemire's method: the upper half of a word times `count`, unless the lower half shows a bias. 0 stands for all values.
@inline function draw_below(rng, count::U) where {U}
    while true
        word = draw_scalar(rng, U)
        low = word * count
        iszero(count) && return word
        if low >= count || !is_biased(low, count)
            return U === UInt64 ? mul_high(word, count) : cast_int(U, widemul(word, count) >> 32)
        end
    end
end

@inline function is_biased(low, count)
    rarely()
    return low < rem_int(-count, count)
end

# As many low bits as `most` has, until they do not exceed it.
function draw_up_to(rng, most::DoubleWord)
    rng isa MersenneTwister && rng.is_seeded && unsupported("128-bit integers in a range from a seeded MersenneTwister")
    limit = unsigned(most)
    while true
        bits = iszero(limit.high) ? UInt128(next_word(rng)) : draw(rng, UInt128)
        value = bits & (typemax(UInt128) >> leading_zeros(limit))
        value <= limit && return rem(value, typeof(most))
    end
end

draw_up_to(rng, most::Integer) = oftype(most, draw_up_to(rng, BigInt(most)))

# Whole words for all but the highest, which is drawn within its own range.
function draw_up_to(rng, most::BigInt)
    iszero(most) && return most
    lower_words = (top_set_bit(most) - 1) >> 6
    while true
        words = rand(rng, UInt64, lower_words)
        push!(words, draw(rng, zero(UInt64):limb_at(most, lower_words)))
        value = from_limbs(copy(words).buffer, false)
        value <= most && return value
    end
end

draw(rng, items::AbstractArray) = items[draw(rng, 1:Int(length(items)))]
draw(rng, items::Union{AbstractSet,AbstractDict,ValueIterator}) = draw(rng, collect(items))
draw(rng, s::Set) = draw(rng, s.dict).first
draw(rng, view::KeySet{<:Any,<:Dict}) = draw(rng, view.dict).first
draw(rng, view::ValueIterator{<:Dict}) = draw(rng, view.dict).second

function draw(rng, source)
    has_own_method(rand, rng, sampler_of(source)) || throw_method_error("no method draws a random value from this source")
    rand(rng, sampler_of(source))
end

function draw(rng, d::Dict)
    require_choices(d)
    while true
        slot = draw(rng, 0:capacity(d)-1)
        is_used(buffer_get(d.marks, slot)) && return pair_at(d, slot)
    end
end

function draw(rng, s::BitSet)
    require_choices(s)
    while true
        candidate = draw(rng, first(s):last(s))
        candidate in s && return candidate
    end
end

function draw(rng, s::AbstractString)
    while true
        i = draw(rng, 1:ncodeunits(s))
        isvalid(s, i) && return s[i]
    end
end

function draw(rng, t::Tuple)
    count = length(t)
    count == 1 && return t[1]
    count == 2 && return t[1+draw(rng, Bool)]
    count == 3 && return t[1+min(div(draw_52_bits(rng), 1501199875790165), 2)]
    ispow2(count) ? t[1+(draw(rng, UInt32)&(count-1))] : t[draw(rng, 1:count)]
end

draw_52_bits(rng) = cast_int(Int, shr_int(next_word(rng), 12))

const ALPHANUMERIC = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

"A string of `count` random characters, by default eight letters and digits."
randstring(args...) = randstring(TaskLocalRNG(), args...)
randstring(rng::AbstractRNG, count::Integer = 8) = randstring(rng, codeunits(ALPHANUMERIC), count)
randstring(rng::AbstractRNG, chars, count::Integer = 8) = String(rand(rng, chars, count))
