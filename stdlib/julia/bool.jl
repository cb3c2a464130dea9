# Bool: logic, and arithmetic as the integers 0 and 1.

!(x::Bool) = x ? false : true
~(x::Bool) = !x
(&)(a::Bool, b::Bool) = and_int(a, b)
|(a::Bool, b::Bool) = or_int(a, b)
xor(a::Bool, b::Bool) = xor_int(a, b)

==(a::Bool, b::Bool) = eq_int(a, b)
<(a::Bool, b::Bool) = b & !a
<=(a::Bool, b::Bool) = b | !a

+(x::Bool) = cast_int(Int, x)
-(x::Bool) = sub_int(0, cast_int(Int, x))
+(a::Bool, b::Bool) = add_int(cast_int(Int, a), cast_int(Int, b))
+(a::Int, b::Bool) = add_int(a, cast_int(Int, b))
-(a::Bool, b::Bool) = sub_int(cast_int(Int, a), cast_int(Int, b))
*(a::Bool, b::Bool) = and_int(a, b)

# `false` is a zero so strong that it cancels NaN and the infinities.
*(a::Bool, b::IEEEFloat) = select(a, b, copysign(zero(b), b))
*(a::IEEEFloat, b::Bool) = b * a
+(a::Bool, b::IEEEFloat) = select(a, b + one(b), b)
+(a::IEEEFloat, b::Bool) = b + a

<<(x::Bool, n::Int) = Int(x) << n
>>(x::Bool, n::Int) = Int(x) >> n
>>>(x::Bool, n::Int) = Int(x) >>> n

div(a::Bool, b::Bool) = b ? a : throw_divide_error()
rem(a::Bool, b::Bool) = b ? false : throw_divide_error()
rem(x::Integer, ::Type{Bool}) = x isa Bool ? x : isodd(x)

Bool(x::Bool) = x
Bool(x::Real) = x == 0 ? false : x == 1 ? true : throw_inexact_error(:Bool, Bool, x)

typemin(::Type{Bool}) = false
typemax(::Type{Bool}) = true
signbit(::Bool) = false
sign(x::Bool) = x
abs(x::Bool) = x
