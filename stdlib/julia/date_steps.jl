# Dates and periods in steps: ranges of them, and rounding to a multiple of a period.

(:)(start::Date, stop::Date) = StepRange(start, Day(1), stop)

"How many steps lie between two times. From an estimate on, Julia adds months one step at a time."
function steps_between(a::TimeType, b::TimeType, step::Period)
    low = min(a, b)
    high = max(a, b)
    step isa CalendarPeriod || return div(high - low, abs(step))
    count = floor(Int, Dates.toms(high - low) / Dates.toms(abs(step)))
    reached = low + abs(step) * count
    while reached <= high
        reached += abs(step)
        count += 1
    end
    return count - 1
end

function last_element(start::T, step::Period, stop::T) where {T<:TimeType}
    return start != stop && (step.value > 0) == (start < stop) ? start + step * steps_between(start, stop, step) : stop
end

length(r::StepRange{<:TimeType}) = isempty(r) ? 0 : steps_between(r.start, r.stop, r.step) + 1
stepped_range(start::TimeType, step::Period, count) = StepRange(start, step, start + step * (count - 1))

-(a::StepRange{<:TimeType}, b::StepRange{<:TimeType}) = collect(a) - collect(b)

# Each element comes from the start, so that a short month does not shorten the later ones.
iterate(r::StepRange{<:TimeType}) = iterate(r, (0, length(r)))

function iterate(r::StepRange{<:TimeType}, state::Tuple{Int,Int})
    taken, count = state
    return taken < count ? (r.start + r.step * taken, (taken + 1, count)) : nothing
end

function in(x::T, r::StepRange{T}) where {T<:TimeType}
    steps = steps_between(r.start, x, r.step)
    return 0 <= steps < length(r) && r.start + r.step * steps == x
end

"The latest multiple of the period, counted from the start of the year 0, or from that year's first Monday."
function floor_to(x::Dated, p::Period)
    if p isa CalendarPeriod
        months = 12year(x) + month(x) - 1
        years, rest = fldmod(months - mod(months, Month(p).value), 12)
        return typeof(x)(years, rest + 1)
    end
    origin = DateTime(0, 1, p isa Week ? 3 : 1)
    moment = DateTime(x) - mod(DateTime(x) - origin, Millisecond(p))
    return p isa DatePeriod ? typeof(x)(moment) : moment
end

floor_to(x::Time, p::TimePeriod) = x - mod(x.instant, p)
floor_to(x::Period, p::Period) = p * div(x, p, RoundDown)

function round(x::Union{TimeType,Period}, unit::Union{Period,Type{<:Period}}, mode::RoundingMode = RoundNearestTiesUp)
    p = unit isa Period ? unit : unit(1)
    p.value < 1 && throw(DomainError(p))
    below = floor_to(x, p)
    (mode === RoundDown || below == x) && return below
    above = below + p
    mode === RoundUp && return above
    mode === RoundNearestTiesUp || throw(DomainError(mode))
    return span_between(below, x) < span_between(x, above) ? below : above
end

span_between(from, to) = -(promote(to, from)...)

floor(x::Union{TimeType,Period}, unit::Union{Period,Type{<:Period}}) = round(x, unit, RoundDown)
ceil(x::Union{TimeType,Period}, unit::Union{Period,Type{<:Period}}) = round(x, unit, RoundUp)
trunc(x::TimeType, unit::Type{<:Period}) = floor(x, unit)
