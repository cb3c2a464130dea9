# Integer arithmetic that throws an OverflowError where the plain operators would wrap.

"The wrapped sum, and whether it overflowed."
function add_with_overflow(a::T, b::T) where {T<:BitInteger}
    total = a + b
    (total, T <: Signed ? signbit(xor(total, a) & xor(total, b)) : total < a)
end

"The wrapped difference, and whether it overflowed."
function sub_with_overflow(a::T, b::T) where {T<:BitInteger}
    difference = a - b
    (difference, T <: Signed ? signbit(xor(a, b) & xor(a, difference)) : a < b)
end

"The wrapped product, and whether it overflowed."
function mul_with_overflow(a::T, b::T) where {T<:BitInteger}
    product = a * b
    T === Int64 && return (product, mul_high(a, b) != product >> 63)
    T === UInt64 && return (product, !iszero(mul_high(a, b)))
    T <: WordInteger && return (product, widemul(a, b) != product)
    T === Int128 && b == -1 && return (product, a == typemin(T))
    (product, !iszero(b) && div(product, b) != a)
end

# `op` is `+`, `-` or `*`, and `flagged` is its form that reports overflow.
function checked(op, flagged, a, b)
    x, y = promote(a, b)
    x isa BitInteger || return op(x, y)
    result, overflowed = flagged(x, y)
    check(!overflowed, throw_operator_overflow, op === (+) ? " + " : op === (-) ? " - " : " * ", x, y)
    result
end

@noinline function throw_operator_overflow(operator::String, a, b)
    throw_overflow_error(string(a) * operator * string(b) * " overflowed for type " * type_string(typeof(a)))
end

checked_add(a::Integer, b::Integer) = checked(+, add_with_overflow, a, b)
checked_add(a::Integer, rest::Integer...) = fold_tuple(checked_add, +a, rest)
checked_sub(a::Integer, b::Integer) = checked(-, sub_with_overflow, a, b)
checked_mul(a::Integer, b::Integer) = checked(*, mul_with_overflow, a, b)
checked_mul(a::Integer, rest::Integer...) = fold_tuple(checked_mul, a, rest)
checked_neg(x::Integer) = checked_sub(zero(x), x)
checked_div(a::Integer, b::Integer) = div(a, b)
checked_rem(a::Integer, b::Integer) = rem(a, b)
checked_fld(a::Integer, b::Integer) = fld(a, b)
checked_mod(a::Integer, b::Integer) = mod(a, b)
checked_cld(a::Integer, b::Integer) = cld(a, b)
checked_length(items) = length(items)
function checked_length(r::OrdinalRange{<:Union{Int,UInt,DoubleWord}})
    return !isempty(r) && length(r) <= 0 ? throw_overflow_error(roughly("the length overflowed")) : length(r)
end

function checked_abs(x::Integer)
    size = abs(x)
    check(!signbit(size), throw_abs_overflow, x)
    size
end

@noinline function throw_abs_overflow(x)
    throw_overflow_error(string("checked arithmetic: cannot compute |x| for x = ", string(x), "::" * type_string(typeof(x))))
end

function checked_pow(x::Integer, n::Integer)
    (n < 2 || -1 <= x <= 1) && return x^n
    # From the lowest bit up, so that the product that overflows is the one that Julia names.
    result = isodd(n) ? x : one(x)
    while (n >>= 1) > 0
        x = checked_mul(x, x)
        isodd(n) && (result = checked_mul(result, x))
    end
    result
end
