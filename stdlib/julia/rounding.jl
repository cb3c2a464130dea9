# Rounding to whole numbers, to integer types, and to a number of digits.

struct RoundingMode{Name} end

const RoundNearest = RoundingMode{:Nearest}()
const RoundToZero = RoundingMode{:ToZero}()
const RoundUp = RoundingMode{:Up}()
const RoundDown = RoundingMode{:Down}()
const RoundFromZero = RoundingMode{:FromZero}()
const RoundNearestTiesAway = RoundingMode{:NearestTiesAway}()
const RoundNearestTiesUp = RoundingMode{:NearestTiesUp}()

"The nearest whole number, or the nearest with the given `digits` or `sigdigits`. Ties go to the even one."
round(x::Float64) = runtime(:round, x)
round(x; keywords...) = round(x, RoundNearest; keywords...)

"The greatest whole number that does not exceed `x`. Takes a type and keywords as `round` does."
floor(x::Float64) = runtime(:floor, x)
floor(x; keywords...) = round(x, RoundDown; keywords...)

"The least whole number that is not below `x`. Takes a type and keywords as `round` does."
ceil(x::Float64) = runtime(:ceil, x)
ceil(x; keywords...) = round(x, RoundUp; keywords...)

"`x` without its fraction. Takes a type and keywords as `round` does."
trunc(x::Float64) = runtime(:trunc, x)
trunc(x; keywords...) = round(x, RoundToZero; keywords...)

function round(x::Real, mode::RoundingMode; digits = nothing, sigdigits = nothing, base = 10)
    digits === nothing && sigdigits === nothing && return round_whole(x, mode)
    digits === nothing || sigdigits === nothing ||
        throw_argument_error("`round` cannot use both `digits` and `sigdigits` arguments.")
    value = float(x)
    isfinite(value) || return value
    round_to_digits(value, mode, digits === nothing ? sigdigits - whole_digits(value, base) : digits, base)
end

round(::Type{T}, x, mode::RoundingMode = RoundNearest) where {T} = convert(T, round(x, mode))
function round(::Type{T}, x::Union{Integer,AbstractFloat}, mode::RoundingMode) where {T<:Union{IEEEFloat,Float16}}
    is_directed = mode === RoundDown || mode === RoundUp || mode === RoundToZero || mode === RoundFromZero
    return is_directed ? T(round(x, mode), mode) : T(round(x, mode))
end
floor(::Type{T}, x) where {T} = round(T, x, RoundDown)
ceil(::Type{T}, x) where {T} = round(T, x, RoundUp)
trunc(::Type{T}, x) where {T} = round(T, x, RoundToZero)

round(::Type{Int}, x::Float64) = whole_to_int(runtime(:round, x))

function trunc(::Type{T}, x::IEEEFloat) where {T<:BitInteger}
    check(fits_integer(T, x), throw_inexact_truncation, T, x)
    T === Int && x isa Float64 ? float_to_int(x) : unsafe_trunc(T, x)
end

@noinline throw_inexact_truncation(T, x) = throw(new(InexactError, :round, (T, x, RoundToZero)))

function floor(::Type{Int}, x::Float64)
    n = whole_to_int(x)
    sub_int(n, cast_int(Int, lt_float(x, int_to_float(n))))
end

function ceil(::Type{Int}, x::Float64)
    n = whole_to_int(x)
    add_int(n, cast_int(Int, lt_float(int_to_float(n), x)))
end

function whole_to_int(x::Float64)
    check(fits_integer(Int, x), throw_inexact_error, :Int64, Int, x)
    float_to_int(x)
end

round_whole(x::Integer, mode) = x
round_whole(x::Float32, mode) = Float32(round_whole(Float64(x), mode))
round_whole(x, mode) = throw(MethodError(round, (x, mode)))

function round_whole(x::Float64, mode)
    mode === RoundNearest && return round(x)
    mode === RoundDown && return floor(x)
    mode === RoundUp && return ceil(x)
    mode === RoundToZero && return trunc(x)
    mode === RoundFromZero && return copysign(ceil(abs(x)), x)
    mode === RoundNearestTiesAway && return copysign(round_whole(abs(x), RoundNearestTiesUp), x)
    below = floor(x)
    copysign(x - below >= 0.5 ? below + 1.0 : below, x)
end

# How many digits lie before the point; less than 1 for a small fraction.
function whole_digits(x, base)
    iszero(x) && return 0
    1 + (base == 2 ? exponent(x) : floor(Int, base == 10 ? log10(abs(x)) : log(base, abs(x))))
end

function round_to_digits(x::T, mode, digits, base) where {T}
    scale = T(base)^abs(digits)
    if digits < 0
        result = round_whole(x / scale, mode) * scale
        isfinite(result) && return result
        outward = mode === (x > 0 ? RoundUp : RoundDown) && !iszero(x)
        return copysign(outward ? T(Inf) : zero(T), x)
    elseif isfinite(scale)
        result = round_whole(x * scale, mode) / scale
    else
        root = T(base)^T(digits / 2)
        result = round_whole(x * root * root, mode) / root / root
    end
    isfinite(result) ? result : x
end
