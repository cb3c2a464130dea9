# Double-double arithmetic: a number as the sum of two floats, of which the second corrects the first.

struct TwicePrecision{T}
    hi::T
    lo::T
end

twice(x::Float64) = TwicePrecision(x, 0.0)

function twice(n::Integer)
    leading = clear_low_bits(Float64(n), 27)
    normalised(leading, Float64(n - oftype(n, leading)))
end

rounded(x::TwicePrecision) = x.hi + x.lo
clear_low_bits(x::IEEEFloat, count::Int) = bitcast(typeof(x), (float_bits(x) >> count) << count)

# The sum of two floats and its rounding error, where the first is the larger.
function normalised(large, small)
    total = large + small
    TwicePrecision(total, (large - total) + small)
end

exact_sum(a, b) = abs(b) > abs(a) ? normalised(b, a) : normalised(a, b)

function exact_product(a::Float64, b::Float64)
    product = a * b
    TwicePrecision(product, isfinite(product) ? fma(a, b, -product) : product)
end

-(x::TwicePrecision) = TwicePrecision(-x.hi, -x.lo)

function +(x::TwicePrecision, y::Real)
    total = exact_sum(x.hi, Float64(y))
    normalised(total.hi, total.lo + x.lo)
end

function +(x::TwicePrecision, y::TwicePrecision)
    large, small = abs(x.hi) > abs(y.hi) ? (x, y) : (y, x)
    total = exact_sum(large.hi, small.hi)
    normalised(total.hi, (total.lo + small.lo) + large.lo)
end

function *(x::TwicePrecision, y::Real)
    iszero(y) && return TwicePrecision(x.hi * y, x.lo * y)
    if y isa Integer
        leading = clear_low_bits(x.hi, top_set_bit(abs(Int(y)) - 1))
        return normalised(leading * y, ((x.hi - leading) + x.lo) * y)
    end
    product = exact_product(x.hi, Float64(y))
    iszero(product.hi) || !isfinite(product.hi) ? twice(product.hi) : normalised(product.hi, x.lo * y + product.lo)
end

function /(x::TwicePrecision, y::Real)
    quotient = x.hi / y
    (iszero(quotient) || !isfinite(quotient)) && return TwicePrecision(quotient, quotient)
    back = exact_product(quotient, Float64(y))
    normalised(quotient, (((x.hi - back.hi) - back.lo) + x.lo) / y)
end
