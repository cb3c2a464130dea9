# Ranges given by a length: StepRangeLen and LinRange.
#
# A range of floats hits the values that were meant, such as 0.3 in 0:0.1:1. If its ends and step are simple
# fractions, it is computed from those in twice the precision, outward from the element that is nearest to zero.

"The `len` elements `ref + (i - offset) * step`."
struct StepRangeLen{T,R,S,L<:Integer} <: AbstractRange{T}
    ref::R
    step::S
    len::L
    offset::L
end

function step_range_len(::Type{T}, ref, step, len, offset) where {T}
    len >= 0 || throw_argument_error(roughly("length cannot be negative"))
    L = len isa Union{UInt,DoubleWord,BigInt} ? typeof(len) : Int
    new(StepRangeLen{T,typeof(ref),typeof(step),L}, ref, step, L(len), L(offset))
end

function StepRangeLen(ref, step, len::Integer, offset::Integer = 1)
    step_range_len(ref isa TwicePrecision ? Float64 : typeof(ref + zero(step)), ref, step, len, offset)
end

length(r::StepRangeLen) = r.len

function step(r::StepRangeLen{T}) where {T}
    r.step isa TwicePrecision{T} ? rounded(r.step) : T <: AbstractFloat ? T(r.step) : r.step
end

function element_at(r::StepRangeLen{T}, i) where {T}
    distance = r.offset isa Unsigned ? signed(i - r.offset) : i - r.offset
    r.ref isa TwicePrecision || return T(r.ref + distance * r.step)
    leading = exact_sum(promote(r.ref.hi, distance * r.step.hi)...)
    leading.hi + (leading.lo + (distance * r.step.lo + r.ref.lo))
end

function subrange(r::StepRangeLen{T}, indices) where {T}
    count = length(indices)
    stride = step(indices)
    offset = max(1, min(round(Int, (r.offset - first(indices)) / stride + 1), count))
    moved = first(indices) + (offset - 1) * stride - r.offset
    new_step = stride == 1 || count < 2 ? r.step : fit_step(r.step * stride, count, offset)
    step_range_len(T, moved == 0 ? r.ref : r.ref + r.step * moved, new_step, count, offset)
end

"`len` evenly spaced values from `start` to `stop`, each computed by plain interpolation."
struct LinRange{T,L<:Integer} <: AbstractRange{T}
    start::T
    stop::T
    len::L
    lendiv::L
end

function LinRange{T}(start, stop, len::Integer) where {T}
    check_span(start, stop, len)
    is_whole = !(T <: Integer) || len < 2 || iszero((stop - start) % (len - 1))
    check(is_whole, throw_argument_error, "LinRange{<:Integer} cannot have non-integer step")
    new(LinRange{T,Int}, convert(T, start), convert(T, stop), Int(len), max(Int(len) - 1, 1))
end

LinRange(start, stop, len::Integer) = LinRange{typeof((zero(stop) - zero(start)) / one(len))}(start, stop, len)
LinRange(r::AbstractRange) = LinRange{eltype(r)}(first(r), last(r), length(r))

function check_span(start, stop, len)
    len >= 0 || throw_argument_error(roughly("range: negative length"))
    len != 1 || start == stop || throw_argument_error(roughly("range: endpoints differ"))
end

length(r::LinRange) = r.len
step(r::LinRange) = (r.stop - r.start) / r.lendiv
first(r::LinRange) = r.start
last(r::LinRange) = r.stop
first(r::StepRangeLen) = element_at(r, 1)
last(r::StepRangeLen) = element_at(r, r.len)
iterate(r::Union{StepRangeLen,LinRange}, done::Int = 0) = done >= r.len ? nothing : (element_at(r, done + 1), done + 1)

function element_at(r::LinRange{T}, i) where {T}
    share = T <: Rational ? (i - 1) // r.lendiv : (T === BigFloat ? big(i - 1) : i - 1) / r.lendiv
    T((1 - share) * r.start + share * r.stop)
end

function subrange(r::LinRange{T}, indices) where {T}
    LinRange{T}(element_at(r, first(indices)), element_at(r, last(indices)), length(indices))
end

# The continued fraction of `x`, cut where it equals `x` or its terms grow large. The denominator is 0 if it is not `x`.
function simple_fraction(x::T) where {T}
    limit = T === Float64 ? 16777216 : 2048
    above, below = 1, 0
    earlier_above, earlier_below = 0, 1
    left = x
    while abs(left) <= limit
        term = trunc(Int, left)
        above, earlier_above = term * above + earlier_above, above
        below, earlier_below = term * below + earlier_below, below
        max(abs(above), abs(below)) <= limit || break
        T(above) / T(below) == x && return (above, below)
        left = inv(left - term)
    end
    (1, 0)
end

# A denominator over which both values are exact whole numbers, or 0.
function common_denominator(a::T, b::T) where {T}
    first_below = simple_fraction(a)[2]
    second_below = simple_fraction(b)[2]
    (first_below == 0 || second_below == 0) && return 0
    below = first_below * div(second_below, gcd(first_below, second_below))
    max(abs(a * below), abs(b * below)) <= maxintfloat(T) ? below : 0
end

is_between_ends(a, x, b) = a <= x <= b || b <= x <= a

function float_range(start::T, step::T, stop::T) where {T}
    iszero(step) && throw_argument_error("range step cannot be zero")
    below = common_denominator(start, step)
    stop_above, stop_below = simple_fraction(stop)
    if below != 0 && stop_below != 0
        from = round(Int, start * below)
        stride = round(Int, step * below)
        count = max(0, div(below * stop_above + (stride - from) * stop_below, stride * stop_below))
        reaches = is_between_ends(start, start + (count - 1) * step, stop + step / 2)
        if reaches && !is_between_ends(start, start + count * step, stop)
            return fraction_range(T, from, stride, below, count)
        end
    end
    steps = (stop - start) / step
    steps < 0 && return literal_range(start, step, 0)
    whole = round(Int, steps)
    final = start + whole * step
    literal_range(start, step, start < stop < final || final < stop < start ? whole : whole + 1)
end

function stepped_float_range(start::T, step::T, count::Int) where {T}
    below = common_denominator(start, step)
    below == 0 && return literal_range(start, step, count)
    fraction_range(T, round(Int, start * below), round(Int, step * below), below, count)
end

# A range that takes its start and step at face value.
literal_range(start::Float32, step, count) = step_range_len(Float32, Float64(start), Float64(step), count, 1)
literal_range(start::Float64, step, count) = step_range_len(Float64, twice(start), twice(step), count, 1)

# The elements `(from + k * stride) / below`.
function fraction_range(::Type{T}, from, stride, below, count) where {T}
    offset = count < 2 || stride == 0 ? 1 : clamp(round(Int, 1 - from / stride), 1, count)
    ref = precise_quotient(T, from + (offset - 1) * stride, below)
    step_range_len(T, ref, fit_step(precise_quotient(T, stride, below), count, offset), count, offset)
end

precise_quotient(::Type{Float32}, above, below) = Float64(above) / Float64(below)
precise_quotient(::Type{Float64}, above, below) = twice(above) / Float64(below)

# Moves low bits of a step to its second part, so that the first times any distance from `offset` is exact.
fit_step(step, count, offset) = step

function fit_step(step::TwicePrecision{Float64}, count, offset)
    leading = clear_low_bits(step.hi, distance_bits(count, offset))
    TwicePrecision(leading, (step.hi - leading) + step.lo)
end

distance_bits(count, offset) = count < 2 ? 0 : min(27, top_set_bit(max(offset - 1, count - offset) - 1) + 1)

# `count` evenly spaced values from `start` to `stop`.
spanning_range(start, stop, count) = LinRange(start, stop, count)

function spanning_range(start::MachineInteger, stop::MachineInteger, count)
    count < 2 && return spanning_range(Float64(start), Float64(stop), count)
    spanning_fractions(Float64, start, stop, 1, count)
end

function spanning_range(start::T, stop::T, count) where {T<:IEEEFloat}
    check_span(start, stop, count)
    (count < 2 || start == stop) && return literal_range(start, start - stop, count)
    below = common_denominator(start, stop)
    below == 0 && return spanning_floats(start, stop, count)
    spanning_fractions(T, round(Int, start * below), round(Int, stop * below), below, count)
end

function spanning_fractions(::Type{T}, from, to, below, count) where {T}
    from == to && return fraction_range(T, Int(from), 0, below, count)
    offset = clamp(round(Int, -from / (Float64(to) - Float64(from)) * (count - 1) + 1), 1, count)
    whole_below = Int128(count - 1) * below
    ref = precise_quotient(T, Int128(count - offset) * from + Int128(offset - 1) * to, whole_below)
    step = precise_quotient(T, Int128(to) - Int128(from), whole_below)
    step_range_len(T, ref, fit_step(step, count, offset), count, offset)
end

# The ends are no simple fractions. The second parts of the reference and the step make up what the first miss.
function spanning_floats(start::T, stop::T, count) where {T}
    isfinite(start) && isfinite(stop) || throw_argument_error(roughly("start and stop must be finite"))
    width = stop - start
    isfinite(width) || unsupported("a range that is wider than the greatest float")
    offset = round(Int, clamp(-(start / width) * (count - 1) + 1, 1, count))
    share = (offset - 1) / (count - 1)
    ref = offset == 1 ? start : offset == count ? stop : T((1 - share) * start + share * stop)
    if offset == 1 || offset == count
        step = width / (count - 1)
    else
        step = offset - 1 < count - offset ? (ref - start) / (offset - 1) : (stop - ref) / (count - offset)
    end
    step = clear_low_bits(step, min(distance_bits(count, offset), cld(precision(T), 2)))
    at_start = exact_sum((1 - offset) * step, ref)
    at_stop = exact_sum((count - offset) * step, ref)
    start_miss = (start - at_start.hi) - at_start.lo
    step_low = (((stop - at_stop.hi) - at_stop.lo) - start_miss) / (count - 1)
    ref_low = start_miss - (1 - offset) * step_low
    step_range_len(T, joined_parts(ref, ref_low), joined_parts(step, step_low), count, offset)
end

joined_parts(high::Float32, low) = Float64(high) + Float64(low)
joined_parts(high::Float64, low) = TwicePrecision(high, low)
