# The scalar types, and arithmetic. Each check is a plain comparison, so a constant operand folds it away.

# What `<` takes, apart from Chars.
abstract type Real end
abstract type Number <: Real end
abstract type Signed <: Number end
abstract type CodePoint end

primitive type Int64 <: Signed 64 end
primitive type Float64 <: Number 64 end
primitive type Bool <: Real 8 end
primitive type Char <: CodePoint 32 end
primitive type UInt64 64 end

# Whether `0 <= x < limit`.
is_below(x, limit) = lt_int(cast_int(UInt64, x), cast_int(UInt64, limit))

!(x::Bool) = xor_int(x, true)

+(x::Int64, y::Int64) = add_int(x, y)
+(x::Number, y::Number) = add_float(float(x), float(y))

-(x::Int64) = sub_int(0, x)
-(x::Float64) = neg_float(x)
-(x::Int64, y::Int64) = sub_int(x, y)
-(x::Number, y::Number) = sub_float(float(x), float(y))

*(x::Int64, y::Int64) = mul_int(x, y)
*(x::Number, y::Number) = mul_float(float(x), float(y))

@constprop check_divisor(x, y) = check(!eq_int(y, 0), fail_with, :DivideError, "integer division of {0} by zero", x)

@constprop function div(x::Int64, y::Int64)
    check_divisor(x, y)
    fits = !eq_int(x, -9223372036854775808) | !eq_int(y, -1)
    check(fits, fail_with, :DivideError, "div(-9223372036854775808, -1) does not fit in an Int64")
    return div_int(x, y)
end
div(x::Number, y::Number) = div_float(float(x), float(y))

@constprop function %(x::Int64, y::Int64)
    check_divisor(x, y)
    # Dividing by 1 leaves the same remainder as by -1, and cannot overflow.
    return rem_int(x, select(eq_int(y, -1), 1, y))
end
%(x::Number, y::Number) = runtime(:float_rem, float(x), float(y))

square(x::Number) = x * x
square(x) = fail_on_types(:MethodError, "no method matching ^(::{type 0}, ::Int64)", x)
cube(x::Number) = (x * x) * x
cube(x) = square(x)

@constprop function ^(x::Int64, n::Int64)
    is_defined = le_int(0, n) | (eq_int(x, 1) | eq_int(x, -1))
    message = "cannot raise the integer {0} to the negative power {1}\nMake one of them a Float64."
    check(is_defined, fail_with, :DomainError, message, x, n)
    return runtime(:int_pow, x, n)
end
^(x::Float64, n::Int64) = runtime(:float_pow_int, x, n)
function ^(x::Number, y::Float64)
    base = float(x)
    if lt_float(base, 0.0)
        message = "cannot raise the negative number {0} to the fractional power {1}"
        check(!lt_float(floor(y), y), fail_with, :DomainError, message, base, y)
    end
    return runtime(:float_pow, base, y)
end

|(x::Int64, y::Int64) = or_int(x, y)
|(x::Bool, y::Bool) = or_int(x, y)
(&)(x::Int64, y::Int64) = and_int(x, y)
(&)(x::Bool, y::Bool) = and_int(x, y)
/(x::Int64, y::Int64) = xor_int(x, y)
/(x::Bool, y::Bool) = xor_int(x, y)
/(x, y) = fail_on_types(:MethodError,
    "no method matching /(::{type 0}, ::{type 1})\n`/` is exclusive or; to divide, write div(a, b).", x, y)

# A negative count shifts the other way, and a count of 64 or more shifts every bit out.
@inline function <<(x::Int64, n::Int64)
    is_below(n, 64) && return shl_int(x, n)
    rarely()
    return select(lt_int(n, 0), far_right(x, -n), 0)
end
@inline function >>(x::Int64, n::Int64)
    is_below(n, 64) && return shr_int(x, n)
    rarely()
    return select(lt_int(n, 0), far_left(x, -n), shr_int(x, 63))
end
far_left(x, n) = select(is_below(n, 64), shl_int(x, n), 0)
far_right(x, n) = shr_int(x, select(is_below(n, 64), n, 63))

float(x::Int64) = int_to_float(x)
float(x::Float64) = x

int(x::Int64) = x
int(x::Bool) = cast_int(Int64, x)
int(x::Char) = cast_int(Int64, x)
function int(x::Float64)
    check(le_float(-9223372036854775808.0, x), fail_with, :InexactError, "int({0}) is not an Int64", x)
    check(lt_float(x, 9223372036854775808.0), fail_with, :InexactError, "int({0}) is not an Int64", x)
    return float_to_int(x)
end

char(x::Char) = x
function char(x::Int64)
    is_surrogate = is_below(x - 55296, 2048)
    check(is_below(x, 1114112), fail_with, :InexactError, "char({0}) is not a Unicode character", x)
    check(!is_surrogate, fail_with, :InexactError, "char({0}) is not a Unicode character", x)
    return cast_int(Char, x)
end

floor(x::Int64) = x
floor(x::Float64) = runtime(:floor, x)
ceil(x::Int64) = x
ceil(x::Float64) = runtime(:ceil, x)
round(x::Int64) = x
round(x::Float64) = runtime(:round, x)

abs(x::Int64) = select(lt_int(x, 0), -x, x)
abs(x::Float64) = abs_float(x)

min(x::Int64, y::Int64) = select(lt_int(x, y), x, y)
min(x::Number, y::Number) = extreme(float(x), float(y), true)
max(x::Int64, y::Int64) = select(lt_int(y, x), x, y)
max(x::Number, y::Number) = extreme(float(x), float(y), false)

function extreme(x, y, is_least)
    is_less = lt_float(x, y)
    is_greater = lt_float(y, x)
    (is_less | is_greater) && return select(is_least ? is_less : is_greater, x, y)
    # Only NaNs and the signs of zeros need care.
    rarely()
    return is_least ? runtime(:float_min, x, y) : runtime(:float_max, x, y)
end

@constprop function not_negative(x, message)
    check(!lt_float(x, 0.0), fail_with, :DomainError, message, x)
    return x
end

@constprop function not_infinite(x, message)
    check(!eq_float(abs_float(x), div_float(1.0, 0.0)), fail_with, :DomainError, message, x)
    return x
end

sqrt(x::Number) = sqrt_float(not_negative(float(x), "sqrt was called with the negative number {0}"))
exp(x::Number) = runtime(:exp, float(x))
log(x::Number) = runtime(:log, not_negative(float(x), "log was called with the negative number {0}"))
log(base::Number, x::Number) = div_float(log(x), log(base))
sin(x::Number) = runtime(:sin, not_infinite(float(x), "sin is not defined at {0}"))
cos(x::Number) = runtime(:cos, not_infinite(float(x), "cos is not defined at {0}"))
tan(x::Number) = runtime(:tan, not_infinite(float(x), "tan is not defined at {0}"))
atan(x::Number) = runtime(:atan, float(x))
atan(y::Number, x::Number) = runtime(:atan2, float(y), float(x))
