# Hash codes. Those of numbers, text, tuples and arrays are Julia 1.12's, since they decide the order of a Dict.

"A code that is the same for values that are `isequal`. The second argument mixes in another code."
hash(x) = hash(x, 0x0000000000000000)
hash(x, h::UInt) = x isa Union{Symbol,Nothing,Missing} ? mix_word(tripled(h) - objectid(x)) : scramble(tripled(h) - objectid(x))

tripled(h::UInt) = mul_int(h, 0x0000000000000003)

# Thomas Wang's mix, with each sum of shifts written as a product.
function mix_word(x::UInt64)
    x = sub_int(mul_int(x, 0x00000000001fffff), 0x0000000000000001)
    x = mul_int(xor_int(x, shr_int(x, 24)), 0x0000000000000109)
    x = mul_int(xor_int(x, shr_int(x, 14)), 0x0000000000000015)
    mul_int(xor_int(x, shr_int(x, 28)), 0x0000000080000001)
end

hash(x::Union{Bool,WordInteger}, h::UInt) = sub_int(mix_word(cast_int(UInt64, x)), tripled(h))
hash(c::Char, h::UInt) = mix_word(xor(shl_int(cast_int(UInt64, c) + 0x00000000d4d64234, 32), h))
hash(c::AbstractChar, h::UInt) = hash(Char(c), h)

function hash(value::IEEEFloat, h::UInt)
    x = Float64(value)
    isnan(x) && return xor(mix_word(float_bits(NaN)), h)
    if fits_integer(Int, x)
        isequal(Float64(float_to_int(x)), x) && return hash(float_to_int(x), h)
    elseif fits_integer(UInt64, x)
        return hash(unsafe_trunc(UInt64, x), h)
    end
    hash(float_bits(x), h)
end

hash(x::Integer, h::UInt) = hash_fraction(x, 1, h)

# The code of `above / below` in lowest terms, which is that of a machine number if one has this value.
function hash_fraction(above::Integer, below::Integer, h::UInt)
    iszero(above) && return hash(0, h)
    iszero(below) && return hash(above > 0 ? Inf : -Inf, h)
    power = trailing_zeros(above) - trailing_zeros(below)
    odd = above >> trailing_zeros(above)
    odd_below = below >> trailing_zeros(below)
    isone(odd_below) || return hash_words(odd, hash_words(power, hash_words(odd_below, h)))
    width = top_set_bit(abs(odd))
    power >= 0 && width + power <= (signbit(odd) ? 63 : 64) && return hash(rem(odd, UInt64) << power, h)
    power >= -1074 && width + power <= 1024 && width <= 53 && return hash(ldexp(Float64(odd), power), h)
    hash_words(odd, hash_words(power, h))
end

function hash_words(n::Integer, h::UInt)
    word = rem(n, UInt64)
    left = abs(n)
    while true
        h = xor(h, mix_word(xor(word, h)))
        left >>>= 64
        iszero(left) && return h
        word = rem(left, UInt64)
    end
end

function hash(s::Union{String,SubString{String}}, h::UInt)
    seed = h + 0x71e729fd56419c81
    murmur(text_bytes(s), text_offset(s), ncodeunits(s), seed & 0x00000000ffffffff) + seed
end

hash(s::AbstractString, h::UInt) = hash(String(s), h)
hash(s::Symbol) = objectid(s)

rotate_word(x::UInt64, n::Int) = or_int(shl_int(x, n), shr_int(x, sub_int(64, n)))
murmur_first(word::UInt64) = rotate_word(word * 0x87c37b91114253d5, 31) * 0x4cf5ad432745937f
murmur_second(word::UInt64) = rotate_word(word * 0x4cf5ad432745937f, 33) * 0x87c37b91114253d5

function murmur_finish(x::UInt64)
    x = xor(x, shr_int(x, 33)) * 0xff51afd7ed558ccd
    x = xor(x, shr_int(x, 33)) * 0xc4ceb9fe1a85ec53
    xor(x, shr_int(x, 33))
end

# One to eight bytes from `at`.
leading_bytes(bytes, at::Int, count::Int) = buffer_word(bytes, at) & shr_int(0xffffffffffffffff, 64 - 8 * count)

# The upper half of the 128-bit MurmurHash3.
@noinline function murmur(bytes::Buffer{UInt8}, at::Int, count::Int, seed::UInt64)
    a = seed
    b = seed
    left = count
    while left >= 16
        a = rotate_word(xor(a, murmur_first(buffer_word(bytes, at))), 27) + b
        a = a * 0x0000000000000005 + 0x0000000052dce729
        b = rotate_word(xor(b, murmur_second(buffer_word(bytes, at + 8))), 31) + a
        b = b * 0x0000000000000005 + 0x0000000038495ab5
        at += 16
        left -= 16
    end
    left > 8 && (b = xor(b, murmur_second(leading_bytes(bytes, at + 8, left - 8))))
    left > 0 && (a = xor(a, murmur_first(leading_bytes(bytes, at, min(left, 8)))))
    b = xor(b, cast_int(UInt64, count))
    a = xor(a, cast_int(UInt64, count)) + b
    b = murmur_finish(b + a)
    murmur_finish(a) + b + b
end

function hash(t::Tuple, h::UInt)
    nfields(t) === 0 && return h + 0x77cfa1eef01bca90
    nfields(t) === 2 && return hash(getfield(t, 1), hash(getfield(t, 2), hash((), h)))
    hash(getfield(t, 1), hash(tail(t), h))
end

function hash(t::VarTuple, h::UInt)
    h = hash((), h)
    for i in length(t):-1:1
        h = hash(t[i], h)
    end
    h
end

hash(p::Pair, h::UInt) = hash(p.second, hash(p.first, h))
hash(s::Some, h::UInt) = hash(s.value, h + 0xde5c997007a4ca3a)
hash(nt::NamedTuple, h::UInt) = hash(values(nt), h)

function hash(items::AbstractArray, h::UInt)
    h = hash(size(items), hash(map(one, size(items)), h + 0x7e2d6fb6448beb77))
    # A long array is sampled.
    stride = 1 + length(items) >> 13
    for i in 1:stride:length(items)
        h = hash(items[i], h)
    end
    h
end

function hash(items::Union{AbstractSet,AbstractDict}, h::UInt)
    code = items isa AbstractSet ? 0x852ada37cfe8e0ce : 0x6d35bb51952d5539
    for item in items
        code = xor(code, items isa AbstractSet ? hash(item) : hash(item.first, hash(item.second)))
    end
    hash(code, h)
end

"A code that is the same for values that are `===`."
function objectid(x)
    x isa Union{String,BigInt} && return hash(x)
    # These two are common in tables, so they have the numbers that the released Julia gives them.
    x === nothing && return 0xffffffff0e91bd62
    x isa Missing && return 0xffffffffa4f0c0bc
    x isa Type && return scramble(cast_int(UInt64, type_id(x)))
    x isa IEEEFloat && return scramble(cast_int(UInt64, float_bits(x)))
    x isa Tuple && return fold_tuple(mix_identity, 0x0000000000000001, x)
    type_is_primitive(typeof(x)) && return scramble(cast_int(UInt64, x))
    type_is_mutable(typeof(x)) && return scramble(cast_int(UInt64, number_of_object(x)))
    mix_all_fields(x)
end

# Pairs of a Symbol's number plus one and its code, placed by the low bits of the number.
const SYMBOL_CODES = buffer_new(UInt64, 512)

function objectid(s::Symbol)
    place = 2 * (symbol_id(s) & 255)
    owner = cast_int(UInt64, symbol_id(s) + 1)
    if buffer_get(SYMBOL_CODES, place) != owner
        buffer_set!(SYMBOL_CODES, place, owner)
        buffer_set!(SYMBOL_CODES, place + 1, hash_name(s))
    end
    buffer_get(SYMBOL_CODES, place + 1)
end

@noinline function hash_name(s::Symbol)
    name = symbol_text(s)
    code = murmur(text_bytes(name), text_offset(name), ncodeunits(name), 0x00000000cafe8881)
    mix_word(-xor(code, 0xaaaaaaaaaaaaaaaa))
end

const NUMBERED_OBJECTS = new(RefValue{Int}, 0)

# Objects move, so each gets a number when its identity is first hashed.
function number_of_object(x)
    object_number(x) == 0 && set_object_number!(x, NUMBERED_OBJECTS[] += 1)
    object_number(x)
end

mix_identity(code::UInt64, x) = (rotate_word(code, 23) + objectid(x)) * 0x9e3779b97f4a7c15
# Naming `T` gives each type its own instance, in which the number of fields is a constant.
mix_all_fields(x::T) where {T} = mix_fields(x, Val(nfields(x)))
mix_fields(x, ::Val{0}) = cast_int(UInt64, type_id(typeof(x)))

function mix_fields(x, ::Val{n}) where {n}
    code = mix_fields(x, Val(n - 1))
    isdefined(x, n) ? mix_identity(code, getfield(x, n)) : code
end
