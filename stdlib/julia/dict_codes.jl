# The hash codes that a Dict uses. Julia's are slow, and matter only through the order that they give a table.
# So a type of table uses quicker ones, unless some code of the program can see its order.

"Makes every table of this type use `hash`."
keep_julia_codes(d::Dict) = mark_type(typeof(d))

@inline function code_of(d::Dict{K}, key) where {K}
    # Equal keys of two types, such as 1 and 1.0, have the same code only by `hash`.
    is_comparable = (type_is_concrete(K) && key isa K) || (K <: DenseString && key isa DenseString)
    is_comparable || keep_julia_codes(d)
    return !is_comparable || is_marked_type(typeof(d)) ? hash(key) : scramble(key_word(key))
end

const GOLDEN_WORD = 0x9e3779b97f4a7c15

"A word in which each bit depends on all those of `x`."
scramble(x::UInt64) = xor_int(mul_high(x, GOLDEN_WORD), mul_int(x, GOLDEN_WORD))

"A word that is the same for equal keys of one type, and seldom for others."
key_word(key) = hash(key)::UInt
key_word(key::Union{Bool,WordInteger,Char}) = cast_int(UInt64, key)
key_word(key::Symbol) = cast_int(UInt64, symbol_id(key))
key_word(key::Tuple) = fold_tuple(with_key_word, 0x0000000000000000, key)
key_word(key::VarTuple) = hash(key)
key_word(key::CartesianIndex) = key_word(key.I)
key_word(key::Complex{<:WordInteger}) = key_word((key.re, key.im))
key_word(key::Vector{<:Union{Bool,WordInteger,Char}}) = fold(with_key_word, cast_int(UInt64, length(key)), key)

with_key_word(word::UInt64, part) = add_int(mul_int(word, 0xd6e8feb86659fd93), key_word(part))

function key_word(key::DenseString)
    bytes = text_bytes(key)
    at = text_offset(key)
    left = ncodeunits(key)
    left == 0 && return 0x0000000000000000
    word = mul_int(cast_int(UInt64, left), GOLDEN_WORD)
    while left > 8
        word = scramble(xor_int(word, buffer_word(bytes, at)))
        at += 8
        left -= 8
    end
    return xor_int(word, leading_bytes(bytes, at, left))
end
