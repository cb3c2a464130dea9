# The points in time of `Dates`, in the Gregorian calendar. Day 1 is the first of January of the year 1.

abstract type TimeType <: AbstractTime end
abstract type AbstractDateTime <: TimeType end
abstract type TimeZone end
struct UTC <: TimeZone end

struct UTInstant{P<:Period}
    periods::P
end

struct Date <: TimeType
    instant::UTInstant{Day}
    Date(instant::UTInstant{Day}) = new(instant)
end

struct DateTime <: AbstractDateTime
    instant::UTInstant{Millisecond}
    DateTime(instant::UTInstant{Millisecond}) = new(instant)
end

struct Time <: TimeType
    instant::Nanosecond
    Time(instant::Nanosecond) = new(Nanosecond(mod(instant.value, period_unit(Day))))
end

const Dated = Union{Date,DateTime}
const MILLISECONDS_PER_DAY = 86_400_000

Dates.value(x::TimeType) = x isa Time ? x.instant.value : x.instant.periods.value

"The period in which the type counts."
resolution(::Type{T}) where {T<:TimeType} = T === Date ? Day : T === Time ? Nanosecond : Millisecond
from_count(::Type{T}, count::Int) where {T<:TimeType} = T === Time ? Time(Nanosecond(count)) : T(UTInstant(resolution(T)(count)))

isleapyear(year::Integer) = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
daysinyear(year::Integer) = 365 + isleapyear(year)
daysinmonth(year::Integer, month::Integer) = (31, 28 + isleapyear(year), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month]

# Both conversions count years from March, so that the leap day comes last, and five months have 153 days.
days_before_march(year::Int) = 365year + fld(year, 4) - fld(year, 100) + fld(year, 400) - 306

function day_number(year::Int, month::Int, day::Int)
    months_since_march = month < 3 ? month + 9 : month - 3
    return days_before_march(year - (month < 3)) + (153months_since_march + 2) ÷ 5 + day
end

function yearmonthday(days::Int)
    cycles, in_cycle = fldmod(days + 306, 146097)
    year = 400cycles + 400in_cycle ÷ 146097
    year -= days <= days_before_march(year)
    year += days > days_before_march(year + 1)
    since_march = days - days_before_march(year) - 1
    months = (5since_march + 2) ÷ 153
    day = since_march - (153months + 2) ÷ 5 + 1
    return months < 10 ? (year, months + 3, day) : (year + 1, months - 9, day)
end

in_range(name::String, x::Int, low::Int, high::Int) = low <= x <= high ? x : throw_out_of_range(name, x, low, high)
@noinline throw_out_of_range(name::String, x::Int, low::Int, high::Int) = throw_argument_error("$name: $x out of range ($low:$high)")

function Date(year::Real, month::Real = 1, day::Real = 1)
    y = Int(year)
    m = in_range("Month", Int(month), 1, 12)
    return from_count(Date, day_number(y, m, in_range("Day", Int(day), 1, daysinmonth(y, m))))
end

function Time(hour::Real, minute::Real = 0, second::Real = 0, millisecond::Real = 0, microsecond::Real = 0, nanosecond::Real = 0)
    count = in_range("Hour", Int(hour), 0, 23)
    count = 60count + in_range("Minute", Int(minute), 0, 59)
    count = 60count + in_range("Second", Int(second), 0, 59)
    count = 1000count + in_range("Millisecond", Int(millisecond), 0, 999)
    count = 1000count + in_range("Microsecond", Int(microsecond), 0, 999)
    return from_count(Time, 1000count + in_range("Nanosecond", Int(nanosecond), 0, 999))
end

function DateTime(year::Real, month::Real = 1, day::Real = 1, hour::Real = 0, minute::Real = 0, second::Real = 0, millisecond::Real = 0)
    date = Date(year, month, day)
    hour == 24 && minute == second == millisecond == 0 && return DateTime(date + Day(1))
    return DateTime(date, Time(hour, minute, second, millisecond))
end

DateTime(date::Date, time::Time) = DateTime(date) + Millisecond(time.instant)
DateTime(x::Dated) = x isa Date ? from_count(DateTime, Dates.value(x) * MILLISECONDS_PER_DAY) : x
Date(x::Dated) = from_count(Date, Dates.days(x))
Time(x::Union{DateTime,Time}) = x isa Time ? x : from_count(Time, mod(Dates.value(x), MILLISECONDS_PER_DAY) * 1_000_000)

convert(::Type{T}, x::Dated) where {T<:Union{Date,DateTime,Time}} = x isa T ? x : T(x)
convert(::Type{Day}, x::Date) = x.instant.periods
convert(::Type{Millisecond}, x::DateTime) = x.instant.periods
convert(::Type{Date}, x::Day) = from_count(Date, x.value)
convert(::Type{DateTime}, x::Millisecond) = from_count(DateTime, x.value)
promote_rule(::Type{Date}, ::Type{DateTime}) = DateTime

"The count of the last of the parts that is a `P`."
given_part(::Type{P}, parts::Tuple, default::Int) where {P} = foldl((count, part) -> part isa P ? part.value : count, parts; init = default)
given_date(parts::Tuple) = Date(given_part(Year, parts, 1), given_part(Month, parts, 1), given_part(Day, parts, 1))
given_time(parts::Tuple) = Time(map(P -> given_part(P, parts, 0), (Hour, Minute, Second, Millisecond, Microsecond, Nanosecond))...)

Date(part::DatePeriod, parts::DatePeriod...) = given_date((part, parts...))
Time(part::TimePeriod, parts::TimePeriod...) = given_time((part, parts...))
DateTime(part::Period, parts::Period...) = DateTime(given_date((part, parts...)), given_time((part, parts...)))

==(a::TimeType, b::TimeType) = (a isa Time) === (b isa Time) && ==(map(Dates.value, promote(a, b))...)
isless(a::TimeType, b::TimeType) = isless(map(Dates.value, promote(a, b))...)
hash(x::Dated, h::UInt) = hash(Dates.value(x), h)
hash(x::Time, h::UInt) = foldr(hash, clock_parts(x); init = h)

-(a::T, b::T) where {T<:TimeType} = resolution(T)(Dates.value(a) - Dates.value(b))
+(a::TimeType, b::Duration, more::Duration...) = shifted_by(a, foldl(+, more; init = b))
+(a::Duration, b::TimeType) = b + a
-(a::TimeType, b::Duration) = a + -b
+(::Union{TimeType,Duration}, ::Missing) = missing
+(::Missing, ::Union{TimeType,Duration}) = missing
-(::Union{TimeType,Duration}, ::Missing) = missing
-(::Missing, ::Union{TimeType,Duration}) = missing
+(a::Date, b::Time) = DateTime(a, b)
+(a::Time, b::Date) = DateTime(b, a)

shifted_by(x::TimeType, by::CompoundPeriod) = foldl(shifted_by, by.periods; init = x)

function shifted_by(x::T, by::Period) where {T<:TimeType}
    (T === Date && by isa TimePeriod || T === Time && by isa DatePeriod) && throw(MethodError(+, (x, by)))
    by isa CalendarPeriod || return from_count(T, Dates.value(x) + whole_units(resolution(T), by, RoundNearest))
    # A day that the new month lacks becomes its last.
    year, month, day = yearmonthday(x)
    years, months = fldmod(month - 1 + by.value * period_unit(typeof(by)), 12)
    days = day_number(year + years, months + 1, min(day, daysinmonth(year + years, months + 1)))
    return shifted_by(x, Day(days - Dates.days(x)))
end

Dates.days(x::Dated) = x isa Date ? Dates.value(x) : fld(Dates.value(x), MILLISECONDS_PER_DAY)
datetime2rata(x::Dated) = Dates.days(x)
rata2datetime(days::Integer) = DateTime(from_count(Date, Int(days)))

# These count from the first day of the year 0.
date2epochdays(x::Date) = Dates.value(x) + 365
epochdays2date(days::Integer) = from_count(Date, Int(days) - 365)
datetime2epochms(x::DateTime) = Dates.value(x) + 365 * MILLISECONDS_PER_DAY
epochms2datetime(count::Integer) = from_count(DateTime, Int(count) - 365 * MILLISECONDS_PER_DAY)

eps(x::Union{TimeType,Type{<:TimeType}}) = resolution(x isa Type ? x : typeof(x))(1)
typemax(::Union{Date,Type{Date}}) = Date(252522163911149, 12, 31)
typemin(::Union{Date,Type{Date}}) = Date(-252522163911150, 1, 1)
typemax(::Union{DateTime,Type{DateTime}}) = DateTime(146138512, 12, 31, 23, 59, 59)
typemin(::Union{DateTime,Type{DateTime}}) = DateTime(-146138511, 1, 1)
typemax(::Union{Time,Type{Time}}) = from_count(Time, -1)
typemin(::Union{Time,Type{Time}}) = from_count(Time, 0)

const UNIX_EPOCH = 62_135_683_200_000
const JULIAN_EPOCH = -148_731_076_800_000

unix2datetime(seconds::Real) = from_count(DateTime, UNIX_EPOCH + trunc(Int, 1000seconds))
datetime2unix(x::DateTime) = (Dates.value(x) - UNIX_EPOCH) / 1000
julian2datetime(days::Real) = from_count(DateTime, JULIAN_EPOCH + round(Int, MILLISECONDS_PER_DAY * days))
datetime2julian(x::DateTime) = (Dates.value(x) - JULIAN_EPOCH) / MILLISECONDS_PER_DAY
