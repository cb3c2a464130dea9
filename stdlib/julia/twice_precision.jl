# Double-double arithmetic: a number as the sum of two floats, of which the second corrects the first.

struct TwicePrecision{T}
    hi::T
    lo::T
end

twice(x::Union{Float64,ComplexF64}) = TwicePrecision(x, zero(x))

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

# A range times a complex number is still a range, but its products are no longer exact.
exact_product(a::ComplexF64, b::ComplexF64) = TwicePrecision(a * b, zero(a))

function exact_product(a::Float64, b::Float64)
    product = a * b
    TwicePrecision(product, isfinite(product) ? fma(a, b, -product) : product)
end

-(x::TwicePrecision) = TwicePrecision(-x.hi, -x.lo)

"The leading part of `x`, and `y`, both real or both complex."
with_operand(x::TwicePrecision, y) = promote(x.hi, y isa Complex ? ComplexF64(y) : Float64(y))

function +(x::TwicePrecision, y::Number)
    total = exact_sum(with_operand(x, y)...)
    normalised(total.hi, total.lo + x.lo)
end

function +(x::TwicePrecision, y::TwicePrecision)
    large, small = abs(x.hi) > abs(y.hi) ? (x, y) : (y, x)
    total = exact_sum(large.hi, small.hi)
    normalised(total.hi, (total.lo + small.lo) + large.lo)
end

function *(x::TwicePrecision, y::Number)
    iszero(y) && return TwicePrecision(x.hi * y, x.lo * y)
    if y isa Integer && x.hi isa Real
        leading = clear_low_bits(x.hi, top_set_bit(abs(Int(y)) - 1))
        return normalised(leading * y, ((x.hi - leading) + x.lo) * y)
    end
    product = exact_product(with_operand(x, y)...)
    iszero(product.hi) || !isfinite(product.hi) ? twice(product.hi) : normalised(product.hi, x.lo * y + product.lo)
end

function /(x::TwicePrecision, y::Number)
    leading, divisor = with_operand(x, y)
    quotient = leading / divisor
    (iszero(quotient) || !isfinite(quotient)) && return TwicePrecision(quotient, quotient)
    back = exact_product(quotient, divisor)
    normalised(quotient, (((leading - back.hi) - back.lo) + x.lo) / divisor)
end
