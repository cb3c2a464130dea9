# The integers of up to 64 bits. Int has methods of its own, which spare most programs the generic ones.

+(a::Int, b::Int) = add_int(a, b)
-(a::Int, b::Int) = sub_int(a, b)
*(a::Int, b::Int) = mul_int(a, b)
/(a::Int, b::Int) = div_float(int_to_float(a), int_to_float(b))
-(x::Int) = sub_int(0, x)
==(a::Int, b::Int) = eq_int(a, b)
!=(a::Int, b::Int) = eq_int(a, b) ? false : true
<(a::Int, b::Int) = lt_int(a, b)
<=(a::Int, b::Int) = le_int(a, b)
>(a::Int, b::Int) = lt_int(b, a)
>=(a::Int, b::Int) = le_int(b, a)
isless(a::Int, b::Int) = lt_int(a, b)
isequal(a::Int, b::Int) = eq_int(a, b)
min(a::Int, b::Int) = select(lt_int(b, a), b, a)
max(a::Int, b::Int) = select(lt_int(b, a), a, b)
abs(x::Int) = select(lt_int(x, 0), sub_int(0, x), x)

+(a::T, b::T) where {T<:WordInteger} = add_int(a, b)
-(a::T, b::T) where {T<:WordInteger} = sub_int(a, b)
*(a::T, b::T) where {T<:WordInteger} = mul_int(a, b)
-(x::WordInteger) = sub_int(cast_int(typeof(x), 0), x)
==(a::T, b::T) where {T<:WordInteger} = eq_int(a, b)
<(a::T, b::T) where {T<:WordInteger} = lt_int(a, b)
<=(a::T, b::T) where {T<:WordInteger} = le_int(a, b)
(&)(a::T, b::T) where {T<:WordInteger} = and_int(a, b)
|(a::T, b::T) where {T<:WordInteger} = or_int(a, b)
xor(a::T, b::T) where {T<:WordInteger} = xor_int(a, b)
~(x::WordInteger) = xor_int(x, cast_int(typeof(x), -1))

signbit(x::WordInteger) = x isa Signed && lt_int(cast_int(Int, x), 0)
sign(x::Int) = sub_int(cast_int(Int, lt_int(0, x)), cast_int(Int, lt_int(x, 0)))

iseven(x::WordInteger) = eq_int(and_int(cast_int(Int, x), 1), 0)
iseven(x::Number) = isinteger(x) && iszero(rem(real(x), 2))
isodd(x::WordInteger) = eq_int(and_int(cast_int(Int, x), 1), 1)
isodd(x::Number) = isinteger(x) && !iszero(rem(real(x), 2))

<<(x::WordInteger, n::Int) = is_short_shift(n) ? shl_int(x, n) : shift_far(x, n)
>>(x::WordInteger, n::Int) = is_short_shift(n) ? shr_int(x, n) : shift_far(x, sub_int(0, n))
>>>(x::BitInteger, n::Int) = rem(unsigned(x) >> n, typeof(x))
<<(x::Integer, n::Integer) = x << shift_count(<<, x, n)
>>(x::Integer, n::Integer) = x >> shift_count(>>, x, n)
>>>(x::Integer, n::Integer) = x >>> shift_count(>>>, x, n)

"Whether `0 <= n < count`, in one comparison."
@inline is_offset(n::Int, count::Int) = lt_int(cast_int(UInt64, n), cast_int(UInt64, count))

is_short_shift(n::Int) = is_offset(n, 64)

# Shifts left by any count. A negative one shifts right.
function shift_far(x, n::Int)
    left = select(lt_int(63, n), cast_int(typeof(x), 0), shl_int(x, and_int(n, 63)))
    right = shr_int(shr_int(x, and_int(min(sub_int(-1, n), 63), 63)), 1)
    select(lt_int(n, 0), right, left)
end

function shift_count(f, x, n)
    n isa Int && throw(MethodError(f, (x, n)))
    n isa Union{Bool,Int8,Int16,Int32,UInt8,UInt16,UInt32} ? cast_int(Int, n) : clamp(n, Int)
end

"`x % T` is the value of the integer type `T` that has the same low bits as `x`."
rem(x::Union{Bool,WordInteger}, ::Type{T}) where {T<:WordInteger} = cast_int(T, x)
rem(x::Integer, ::Type{T}) where {T<:Integer} = convert(T, x)
rem(x::BitInteger, ::Type{Signed}) = signed(x)
rem(x::BitInteger, ::Type{Unsigned}) = unsigned(x)
mod(x::Integer, ::Type{T}) where {T<:Integer} = rem(x, T)

Int64(x::Int64) = x

function (::Type{T})(x::MachineInteger) where {T<:BitInteger}
    result = rem(x, T)
    if !holds_all(T, typeof(x))
        kept = rem(result, typeof(x)) == x && signbit(result) == signbit(x)
        check(kept, throw_inexact_error, type_size(T) === type_size(typeof(x)) ? :convert : :trunc, T, x)
    end
    result
end

# Whether every value of `S` is one of `T`.
function holds_all(::Type{T}, ::Type{S}) where {T,S}
    S === T || S === Bool || (lt_int(type_size(S), type_size(T)) && (T <: Signed || S <: Unsigned))
end

Integer(x::Integer) = x
Integer(x::IEEEFloat) = Int(x)
Signed(x::MachineNumber) = x isa BitInteger ? signed(typeof(x))(x) : Int(x)
Unsigned(x::MachineNumber) = x isa BitInteger ? unsigned(typeof(x))(x) : UInt(x)

"The unsigned type of the same width, or the value of it that has the same bits."
unsigned(x::MachineInteger) = rem(x, unsigned(typeof(x)))

function unsigned(::Type{T}) where {T<:MachineInteger}
    T <: Unsigned && return T
    T === Int8 ? UInt8 : T === Int16 ? UInt16 : T === Int32 ? UInt32 : T === Int128 ? UInt128 : UInt64
end

"The signed type of the same width, or the value of it that has the same bits."
signed(x::MachineInteger) = rem(x, signed(typeof(x)))

function signed(::Type{T}) where {T<:MachineInteger}
    T <: Signed && return T
    T === UInt8 ? Int8 : T === UInt16 ? Int16 : T === UInt32 ? Int32 : T === UInt128 ? Int128 : Int64
end

typemin(::Type{Int}) = -9223372036854775807 - 1
typemax(::Type{Int}) = 9223372036854775807
typemin(::Type{T}) where {T<:BitInteger} = T <: Signed ? rem(1, T) << (bit_width(T) - 1) : rem(0, T)
typemax(::Type{T}) where {T<:BitInteger} = ~typemin(T)

bit_width(::Type{T}) where {T} = mul_int(8, type_size(T))
hastypemax(::Type{T}) where {T} = applicable(typemax, T)

"The value of type `T` that has the bits of `x`."
function reinterpret(::Type{T}, x::Union{MachineNumber,Char}) where {T}
    x isa IEEEFloat && T === Unsigned && return float_bits(x)
    x isa IEEEFloat && T === Signed && return signed(float_bits(x))
    type_is_primitive(T) || T <: DoubleWord || return reinterpret_parts(T, x)
    type_size(T) === type_size(typeof(x)) || error("bitcast: argument size does not match size of target type")
    x isa T && return x
    T <: DoubleWord && return rem(x, T)
    T <: IEEEFloat || x isa IEEEFloat ? bitcast(T, x) : cast_int(T, x)
end
