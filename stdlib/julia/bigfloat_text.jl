# BigFloat to and from decimal digits.

"Powers of ten up to this one are multiplied out. Larger ones are too costly, and too long to make a tie."
const EXACT_TENS = 100_000

"`abs(x) * 10^tens`, rounded to the nearest integer, which has at most `count` digits."
function scaled_by_tens(x::BigFloat, tens::Int, count::Int)
    if abs(tens) > EXACT_TENS + count
        # In two steps, since the whole power may be out of range.
        return with_big_settings(4count + x.precision + GUARD_BITS, RoundNearest) do
            round(BigInt, abs(x) * BigFloat(10)^(tens >> 1) * BigFloat(10)^(tens - tens >> 1))
        end
    end
    above = (abs(x.mantissa) * small_big(10)^max(tens, 0)) << max(x.power, 0)
    below = small_big(10)^max(-tens, 0) << max(-x.power, 0)
    return div(above, below, RoundNearest)
end

"The first `count` digits of a finite number, rounded, and the power of ten of the first."
function leading_digits(x::BigFloat, count::Int)
    iszero(x) && return ("0"^count, 0)
    # The constant is log10(2) * 2^64, so this is at most two too small.
    power = Int(widemul(top_power(x) - 1, 5553023288523357132) >> 64) - (top_power(x) < -1 << 40)
    while true
        digits = string(scaled_by_tens(x, count - 1 - power, count + 2))
        ncodeunits(digits) <= count && return (digits, power)
        power += 1
    end
end

function big_float_text(x::BigFloat, count::Int)
    isfinite(x) || return string(x.special)
    digits, power = leading_digits(x, count)
    sign = signbit(x) ? "-" : ""
    -5 < power < 0 && return sign * with_point("0"^-power * digits, 1)
    0 <= power < 6 && return sign * with_point(digits, power + 1)
    return string(sign, with_point(digits, 1), power < 0 ? "e-" : "e+", string(abs(power); pad = 2))
end

"The digits with a point after the first `whole` of them, and no needless zeros at the end."
function with_point(digits::String, whole::Int)
    text = rpad(rstrip(digits, '0'), whole + 1, '0')
    return string(slice(text, 0, whole), '.', slice(text, whole, ncodeunits(text)))
end

# Enough digits to give the same number back.
string(x::BigFloat) = big_float_text(x, 1 + ceil(Int, x.precision * log10(2.0)))
print(io::IO, x::BigFloat) = print(io, string(x))
show(io::IO, x::BigFloat) = print(io, is_compact(io) ? big_float_text(x, 6) : string(x))

function tryparse(::Type{BigFloat}, s::AbstractString; base::Integer = 0)
    text = lowercase(strip(s))
    is_decimal = (base == 0 || base == 10) && !occursin("0x", text) && !occursin("0b", text)
    is_decimal || unsupported("parsing a BigFloat that is not decimal")
    is_negative = startswith(text, '-')
    body = chop(text; head = startswith(text, ('-', '+')) ? 1 : 0, tail = 0)
    body == "nan" && return special_big(NaN)
    body in ("inf", "infinity") && return special_big(is_negative ? -Inf : Inf)
    number, tens_text = cut_at('e', body)
    whole, decimals = cut_at('.', number)
    digits = string(whole, something(decimals, ""))
    tens = tens_text === nothing ? 0 : tryparse(Int, tens_text; base = 10)
    (tens === nothing || isempty(digits) || !all(isdigit, digits)) && return nothing
    magnitude = from_digits(digits.bytes, 10)
    iszero(magnitude) && return special_big(is_negative ? -0.0 : 0.0)
    return times_tens(exact_big(is_negative ? -magnitude : magnitude), tens - ncodeunits(digits) + ncodeunits(whole))
end

function times_tens(x::BigFloat, tens::Int)
    abs(tens) > EXACT_TENS && return guarded(() -> x * BigFloat(10)^tens)
    return tens < 0 ? x / small_big(10)^-tens : x * small_big(10)^tens
end

function parse(::Type{BigFloat}, s::AbstractString; base::Integer = 0)
    x = tryparse(BigFloat, s; base)
    return x === nothing ? throw_unparsed_float(BigFloat, String(s)) : x
end

"""
`big"1.5"`. Julia reads it when it meets the top-level statement, at the precision of that time. Once `setprecision` has
changed that, it is not known here, so only a number that needs no rounding can be given.
"""
function big_literal(text::String)
    x = BigFloat(text, RoundNearest; precision = 256)
    is_doubtful = BIG_FLOAT_SETTINGS.was_set_for_good && x != BigFloat(text, RoundNearest; precision = 512)
    is_doubtful && unsupported("big\"" * text * "\" after setprecision (BigFloat(\"" * text * "\") works)")
    return x
end

# What `@printf` needs of a float.

Printf.tofloat(x::BigFloat) = x

function room_for_digits(x::BigFloat, decimals::Int)
    decimals >= 0 || unsupported("a negative precision")
    return buffer_new(UInt8, decimals + clamp(top_power(x), 0, 1 << 28) ÷ 3 + 32)
end

function fixed_digits!(bytes::Buffer{UInt8}, x::BigFloat, decimals::Int)
    digits = string(scaled_by_tens(x, decimals, buffer_length(bytes)); pad = decimals + 1)
    return put_with_point!(bytes, digits, ncodeunits(digits) - decimals)
end

function scientific_parts(x::BigFloat, decimals::Int, bytes::Buffer{UInt8})
    digits, power = leading_digits(x, decimals + 1)
    return put_with_point!(bytes, digits, 1), power
end

function put_with_point!(bytes::Buffer{UInt8}, digits::String, whole::Int)
    whole == ncodeunits(digits) && return put_piece!(bytes, 0, digits)
    return put_piece!(bytes, 0, string(slice(digits, 0, whole), '.', slice(digits, whole, ncodeunits(digits))))
end
