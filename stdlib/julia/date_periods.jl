# The periods of `Dates`. Years, quarters and months are counted in months, and the rest in nanoseconds.

abstract type AbstractTime end
abstract type Period <: AbstractTime end
abstract type DatePeriod <: Period end
abstract type TimePeriod <: Period end

struct Year <: DatePeriod
    value::Int64
    Year(x) = new(period_count(Year, x))
end

struct Quarter <: DatePeriod
    value::Int64
    Quarter(x) = new(period_count(Quarter, x))
end

struct Month <: DatePeriod
    value::Int64
    Month(x) = new(period_count(Month, x))
end

struct Week <: DatePeriod
    value::Int64
    Week(x) = new(period_count(Week, x))
end

struct Day <: DatePeriod
    value::Int64
    Day(x) = new(period_count(Day, x))
end

struct Hour <: TimePeriod
    value::Int64
    Hour(x) = new(period_count(Hour, x))
end

struct Minute <: TimePeriod
    value::Int64
    Minute(x) = new(period_count(Minute, x))
end

struct Second <: TimePeriod
    value::Int64
    Second(x) = new(period_count(Second, x))
end

struct Millisecond <: TimePeriod
    value::Int64
    Millisecond(x) = new(period_count(Millisecond, x))
end

struct Microsecond <: TimePeriod
    value::Int64
    Microsecond(x) = new(period_count(Microsecond, x))
end

struct Nanosecond <: TimePeriod
    value::Int64
    Nanosecond(x) = new(period_count(Nanosecond, x))
end

const CalendarPeriod = Union{Year,Quarter,Month}

function period_unit(::Type{P}) where {P<:Period}
    P === Year && return 12
    P === Quarter && return 3
    P === Week && return 604_800_000_000_000
    P === Day && return 86_400_000_000_000
    P === Hour && return 3_600_000_000_000
    P === Minute && return 60_000_000_000
    P === Second && return 1_000_000_000
    P === Millisecond && return 1_000_000
    return P === Microsecond ? 1000 : 1
end

are_commensurable(::Type{P}, ::Type{Q}) where {P,Q} = (P <: CalendarPeriod) === (Q <: CalendarPeriod)

period_count(::Type, x::Number) = Int64(x)
period_count(::Type, text::AbstractString) = parse(Int64, text)

function period_count(::Type{P}, x::Q) where {P,Q<:Period}
    are_commensurable(P, Q) || throw(MethodError(convert, (P, x)))
    period_unit(P) <= period_unit(Q) && return checked_mul(x.value, period_unit(Q) ÷ period_unit(P))
    count, surplus = divrem(x.value, period_unit(P) ÷ period_unit(Q))
    surplus == 0 || throw_inexact_error(:divexact, Int64, x.value / (period_unit(P) ÷ period_unit(Q)))
    return count
end

Dates.value(x::Period) = x.value

"A month is taken for a twelfth of the mean year."
Dates.days(x::CalendarPeriod) = 30.436875 * (period_unit(typeof(x)) * x.value)
Dates.days(x::Period) = whole_units(Day, x)
Dates.toms(x::CalendarPeriod) = 8.64e7 * Dates.days(x)
Dates.toms(x::Period) = whole_units(Millisecond, x, RoundNearest)
Dates.seconds(x::Union{Second,Minute,Hour,Day,Week}) = whole_units(Second, x)
Dates.tons(x::Period) = x isa CalendarPeriod ? 1.0e6 * Dates.toms(x) : x.value * period_unit(typeof(x))

function whole_units(::Type{P}, x::Q, mode = RoundToZero) where {P,Q}
    period_unit(P) <= period_unit(Q) && return x.value * (period_unit(Q) ÷ period_unit(P))
    return div(x.value, period_unit(P) ÷ period_unit(Q), mode)
end

convert(::Type{P}, x::Period) where {P<:Period} = x isa P ? x : P(x)

function promote_rule(::Type{P}, ::Type{Q}) where {P<:Period,Q<:Period}
    type_is_concrete(P) && type_is_concrete(Q) && are_commensurable(P, Q) || return Union{}
    return period_unit(P) < period_unit(Q) ? P : Q
end

"Calls `f` on the counts of two periods, in the unit of the shorter."
function on_counts(f, a::P, b::Q) where {P,Q}
    are_commensurable(P, Q) || throw(MethodError(f, (a, b)))
    x, y = promote(a, b)
    return f(x.value, y.value)
end

==(a::Period, b::Period) = are_commensurable(typeof(a), typeof(b)) ? on_counts(==, a, b) : iszero(a) && iszero(b)
isless(a::Period, b::Period) = on_counts(isless, a, b)
/(a::Period, b::Period) = on_counts(/, a, b)
div(a::Period, b::Period, mode::RoundingMode = RoundToZero) = on_counts((x, y) -> div(x, y, mode), a, b)
rem(a::Period, b::Period) = promote_typeof(a, b)(on_counts(rem, a, b))
gcd(a::Period, b::Period) = promote_typeof(a, b)(on_counts(gcd, a, b))
lcm(a::Period, b::Period) = promote_typeof(a, b)(on_counts(lcm, a, b))
mod(a::Period, b::Period) = promote_typeof(a, b)(on_counts(mod, a, b))

-(x::Period) = typeof(x)(-x.value)
typemin(::Type{P}) where {P<:Period} = P(typemin(Int64))
typemax(::Type{P}) where {P<:Period} = P(typemax(Int64))
signbit(x::Period) = signbit(x.value)
*(x::Period, n::Real) = typeof(x)(x.value * n)
*(n::Real, x::Period) = x * n
/(x::Period, n::Real) = typeof(x)(x.value / n)
rem(x::Period, n::Real) = typeof(x)(rem(x.value, Int64(n)))
mod(x::Period, n::Real) = typeof(x)(mod(x.value, Int64(n)))
fld(x::Period, n::Union{Real,Period}) = div(x, n, RoundDown)
cld(x::Period, n::Union{Real,Period}) = div(x, n, RoundUp)
div(x::Period, n::Real, mode::RoundingMode = RoundToZero) = typeof(x)(div(x.value, Int64(n), mode))
abs(x::Period) = typeof(x)(abs(x.value))
sign(x::Period) = sign(x.value)
zero(::Union{P,Type{P}}) where {P<:Period} = P(0)
one(::Union{Period,Type{<:Period}}) = 1
broadcastable(x::AbstractTime) = Ref(x)

function hash(x::Period, h::UInt)
    seed = x isa CalendarPeriod && !iszero(x) ? 0xe1837356ff2d2ac9 : 0x5b7fc751bba97516
    return hash(x.value * period_unit(typeof(x)), h + seed)
end

print(io::IO, x::Period) = print(io, x.value, " ", lowercase(String(nameof(typeof(x)))), abs(x.value) == 1 ? "" : "s")
show(io::IO, x::Period) = print(io, typeof(x), "(", x.value, ")")
show(io::IO, ::PlainText, x::AbstractTime) = print(io, x)
is_implicit(::Type{T}) where {T<:Union{Period,Date,DateTime}} = type_is_concrete(T)

"A sum of periods of different types, the longest first, and none of them zero."
struct CompoundPeriod <: AbstractTime
    periods::Vector{Period}
    CompoundPeriod(periods::Vector{<:Period}) = new(merged_periods(periods))
end

CompoundPeriod(periods::Period...) = CompoundPeriod(Period[periods...])

function merged_periods(periods::Vector)
    merged = Period[]
    for P in (Year, Quarter, Month, Week, Day, Hour, Minute, Second, Millisecond, Microsecond, Nanosecond)
        push_total!(merged, P, periods)
    end
    return merged
end

function push_total!(merged::Vector{Period}, ::Type{P}, periods::Vector) where {P}
    total = 0
    for x in periods
        total += x isa P ? x.value : 0
    end
    total == 0 || push!(merged, P(total))
end

const Duration = Union{Period,CompoundPeriod}

Dates.periods(x::Duration) = x isa Period ? Period[x] : x.periods
convert(::Type{CompoundPeriod}, x::Period) = CompoundPeriod(x)
function convert(::Type{P}, x::CompoundPeriod) where {P<:Period}
    type_is_concrete(P) || throw(MethodError(convert, (P, x)))
    return sum(P, x.periods; init = P(0))::P
end
Dates.days(x::CompoundPeriod) = float_total(Dates.days, x)
Dates.toms(x::CompoundPeriod) = float_total(Dates.toms, x)
Dates.tons(x::CompoundPeriod) = float_total(Dates.tons, x)
float_total(count, x::CompoundPeriod) = sum(part -> Float64(count(part)), x.periods; init = 0.0)

function +(a::Duration, b::Duration)
    a isa Period && typeof(a) === typeof(b) && return typeof(a)(a.value + b.value)
    return CompoundPeriod(append!(copy(Dates.periods(a)), Dates.periods(b)))
end

-(a::Duration, b::Duration) = a + -b
-(x::CompoundPeriod) = CompoundPeriod(Period[-part for part in x.periods])

"The months and the nanoseconds in all."
function duration_totals(x::Duration)
    months = Int128(0)
    nanoseconds = Int128(0)
    for part in Dates.periods(x)
        amount = widemul(part.value, period_unit(typeof(part)))
        part isa CalendarPeriod ? (months += amount) : (nanoseconds += amount)
    end
    return (months, nanoseconds)
end

==(a::Duration, b::Duration) = duration_totals(a) == duration_totals(b)

# As keys, compound periods are equal only if they have the same parts.
isequal(a::CompoundPeriod, b::Duration) = isequal(a.periods, CompoundPeriod(Dates.periods(b)).periods)
isequal(a::Period, b::CompoundPeriod) = isequal(b, a)
hash(x::CompoundPeriod, h::UInt) = isempty(x.periods) ? hash(Day(0), h) : foldr(hash, x.periods; init = h)

function isless(a::Duration, b::Duration)
    months, nanoseconds = duration_totals(a - b)
    months == 0 || unsupported("ordering compound periods that have months")
    return nanoseconds < 0
end

period_count(::Type{P}, x::CompoundPeriod) where {P} = sum(part -> period_count(P, part), x.periods; init = 0)

"The same length of time, with each part as small as the longer parts allow."
function canonicalize(x::Duration)
    months, nanoseconds = duration_totals(x)
    any(part -> part isa Quarter, Dates.periods(x)) && unsupported("canonicalize with quarters")
    parts = Period[Year(months ÷ 12), Month(months % 12)]
    for P in (Week, Day, Hour, Minute, Second, Millisecond, Microsecond, Nanosecond)
        count, nanoseconds = divrem(nanoseconds, period_unit(P))
        push!(parts, P(count))
    end
    return CompoundPeriod(parts)
end

show(io::IO, x::CompoundPeriod) = isempty(x.periods) ? print(io, "empty period") : join(io, x.periods, ", ")
