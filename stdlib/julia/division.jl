# Division with a remainder, under each way of rounding the quotient.

"The quotient, rounded toward zero or as the mode says."
function div(a::Int, b::Int)
    check(b != 0, throw_divide_error)
    check((b != -1) | (a != typemin(Int)), throw_divide_error)
    div_int(a, b)
end

function div(a::T, b::T) where {T<:WordInteger}
    check(!iszero(b), throw_divide_error)
    T <: Signed && check((b != -one(T)) | (a != typemin(T)), throw_divide_error)
    div_int(a, b)
end

"What `div` leaves, which has the sign of `a`."
function rem(a::Int, b::Int)
    check(b != 0, throw_divide_error)
    rem_int(a, select(eq_int(b, -1), 1, b))
end

function rem(a::T, b::T) where {T<:WordInteger}
    check(!iszero(b), throw_divide_error)
    rem_int(a, b)
end

"What `fld` leaves, which has the sign of `b`."
function mod(a::Int, b::Int)
    r = rem(a, b)
    select(lt_int(0, b) ? lt_int(r, 0) : lt_int(0, r), add_int(r, b), r)
end

"The quotient, rounded down."
function fld(a::Int, b::Int)
    q = div(a, b)
    r = sub_int(a, mul_int(q, b))
    sub_int(q, cast_int(Int, lt_int(0, b) ? lt_int(r, 0) : lt_int(0, r)))
end

rem(a::T, b::T) where {T<:IEEEFloat} = T(runtime(:float_rem, Float64(a), Float64(b)))
div(a::Float64, b::Float64) = round((a - rem(a, b)) / b)

# Float64 holds the quotient of two Float32 closely enough to round it.
div(a::Float32, b::Float32) = div(a, b, RoundToZero)
div(a::Float32, b::Float32, mode::RoundingMode) = Float32(round(Float64(a) / Float64(b), mode))

# A signed and an unsigned operand divide by their true values. The result has the signedness of the operand
# whose sign it takes.
differ_in_signedness(a, b) = (a isa BitSigned && b isa BitUnsigned) || (a isa BitUnsigned && b isa BitSigned)
magnitude_of(x) = unsigned(abs(x))

# The least integer has no `abs`, but a program's own kind of `other` may not mix with an unsigned one.
size_beside(other, x) = x isa BitInteger && other isa Union{BitInteger,BigInt} ? magnitude_of(x) : abs(x)
with_signedness_of(model, x) = model isa Signed ? signed(x) : unsigned(x)

function div(a::Real, b::Real)
    a isa BigFloat && b isa BigFloat && return trunc(with_big_settings(() -> a / b, precision(BigFloat), RoundToZero)::BigFloat)
    differ_in_signedness(a, b) || return promoted(div, a, b)
    quotient = div(magnitude_of(a), magnitude_of(b))
    with_signedness_of(a, signbit(a) | signbit(b) ? -quotient : quotient)
end

function rem(a::Real, b::Real)
    differ_in_signedness(a, b) || return promoted(rem, a, b)
    with_signedness_of(a, flipsign(rem(magnitude_of(a), magnitude_of(b)), a))
end

function mod(a::Real, b::Real)
    if differ_in_signedness(a, b)
        left = rem(magnitude_of(a), magnitude_of(b))
        rounds_away = !iszero(left) && (signbit(a) | signbit(b))
        return with_signedness_of(b, flipsign(rounds_away ? magnitude_of(b) - left : left, b))
    end
    typeof(a) === typeof(b) || return promoted(mod, a, b)
    a isa Union{Integer,AbstractFloat} || is_library_type(typeof(a)) || error(string("mod not defined for ", typeof(a)))
    r = rem(a, b)
    a isa Union{Bool,Unsigned} && return r
    iszero(r) && return a isa AbstractFloat ? copysign(r, b) : r
    signbit(r) == signbit(b) ? r : r + b
end

div(a, b) = div(a, b, RoundToZero)
fld(a, b) = div(a, b, RoundDown)

"The quotient, rounded up."
cld(a, b) = div(a, b, RoundUp)

function div(a::Real, b::Real, mode::RoundingMode)
    typeof(a) === typeof(b) || return div(promote(a, b)..., mode)
    round((a - rem(a, b, mode)) / b)
end

function div(a::Integer, b::Integer, mode::RoundingMode)
    mode === RoundToZero && differ_in_signedness(a, b) && return div(promote(a, b)...)
    q = div(a, b)
    r = rem(a, b)
    iszero(r) && return q
    negative = signbit(a) != signbit(b)
    rounds_from_zero(mode, negative, q, size_beside(b, r), size_beside(r, b)) || return q
    negative ? q - one(q) : q + one(q)
end

# Whether a quotient `q` that was cut short, leaving `left` of `divisor`, must move one step from zero.
function rounds_from_zero(mode, negative, q, left, divisor)
    mode === RoundToZero && return false
    mode === RoundFromZero && return true
    mode === RoundDown && return negative
    mode === RoundUp && return !negative
    left == divisor - left || return left > divisor - left
    mode === RoundNearest ? isodd(q) : mode === RoundNearestTiesAway || !negative
end

function rem(a::Real, b::Real, mode::RoundingMode)
    mode === RoundToZero && return rem(a, b)
    mode === RoundDown && return mod(a, b)
    mode === RoundUp && return mod(a, -b)
    mode === RoundFromZero && return rem(a, b, signbit(a) == signbit(b) ? RoundUp : RoundDown)
    a isa Integer && b isa Integer && return iszero(div(a, b, mode)) || iszero(rem(a, b)) ? rem(a, b) : a - b * div(a, b, mode)
    typeof(a) === typeof(b) || return rem(promote(a, b)..., mode)
    r = rem(a, b)
    away = !iszero(r) && rounds_from_zero(mode, signbit(a) != signbit(b), div(a, b), abs(r), abs(b))
    away ? r - copysign(b, r) : r
end

"The quotient and the remainder."
divrem(a, b) = (div(a, b), rem(a, b))
divrem(a, b, mode::RoundingMode) = (div(a, b, mode), rem(a, b, mode))

function divrem(a::MachineInteger, b::MachineInteger, mode::RoundingMode)
    q = mode === RoundToZero ? div(a, b) : div(a, b, mode)
    return (q, a - q * b)
end

divrem(a::Bool, b::Bool) = (div(a, b), 0)

function divrem(a::T, b::T) where {T<:WordInteger}
    q = div(a, b)
    (q, sub_int(a, mul_int(q, b)))
end

fldmod(a, b) = (fld(a, b), mod(a, b))
fldmod(a::MachineInteger, b::MachineInteger) = divrem(a, b, RoundDown)

"`mod`, but with `b` in place of zero."
function mod1(a::Real, b::Real)
    typeof(a) === typeof(b) || return promoted(mod1, a, b)
    m = mod(a, b)
    select(iszero(m), oftype(m, b), m)
end

"The quotient that goes with `mod1`, counted from 1."
function fld1(a::Real, b::Real)
    typeof(a) === typeof(b) || return promoted(fld1, a, b)
    a isa Integer ? cld(a, b) + false : fld(a - mod1(a, b) + b, b)
end

fldmod1(a, b) = (fld1(a, b), mod1(a, b))

"The element of the range that is congruent to `a` modulo its length."
mod(a::Integer, r::AbstractUnitRange{<:Integer}) = mod(a - first(r), length(r)) + first(r)
