# The parts of a date or a time, its place in the week and the year, and the dates that lie near it.

yearmonthday(x::Dated) = yearmonthday(Dates.days(x))
yearmonth(x::Dated) = (year(x), month(x))
monthday(x::Dated) = (month(x), day(x))
year(x::Dated) = yearmonthday(x)[1]
month(x::Dated) = yearmonthday(x)[2]
day(x::Dated) = yearmonthday(x)[3]
dayofmonth(x::Dated) = day(x)

clock_part(x::Union{DateTime,Time}, ::Type{P}, count::Int) where {P} = Dates.value(Time(x)) ÷ period_unit(P) % count
hour(x::Union{DateTime,Time}) = clock_part(x, Hour, 24)
minute(x::Union{DateTime,Time}) = clock_part(x, Minute, 60)
second(x::Union{DateTime,Time}) = clock_part(x, Second, 60)
millisecond(x::Union{DateTime,Time}) = clock_part(x, Millisecond, 1000)
microsecond(x::Time) = clock_part(x, Microsecond, 1000)
nanosecond(x::Time) = clock_part(x, Nanosecond, 1000)
clock_parts(x::Time) = [hour(x), minute(x), second(x), millisecond(x), microsecond(x), nanosecond(x)]

function period_count(::Type{P}, x::TimeType) where {P}
    P === Year && return year(x)
    P === Quarter && return quarterofyear(x)
    P === Month && return month(x)
    P === Week && return week(x)
    P === Day && return day(x)
    return clock_part(x, P, P === Hour ? 24 : P <: Union{Minute,Second} ? 60 : 1000)
end

"From 1 for Monday to 7 for Sunday."
dayofweek(x::Dated) = mod1(Dates.days(x), 7)
dayofyear(x::Dated) = Dates.days(x) - day_number(year(x), 1, 0)
dayofquarter(x::Dated) = Dates.days(x) - Dates.days(firstdayofquarter(x)) + 1
quarterofyear(x::Dated) = (month(x) + 2) ÷ 3
Dates.quarter(x::Dated) = quarterofyear(x)
isleapyear(x::Dated) = isleapyear(year(x))
daysinyear(x::Dated) = daysinyear(year(x))
daysinmonth(x::Dated) = daysinmonth(year(x), month(x))
dayofweekofmonth(x::Dated) = (day(x) + 6) ÷ 7
daysofweekinmonth(x::Dated) = dayofweekofmonth(x) + (daysinmonth(x) - day(x)) ÷ 7

"The ISO week, which belongs to the year of its Thursday."
week(x::Dated) = (dayofyear(x + Day(4 - dayofweek(x))) + 6) ÷ 7

const DAY_NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
dayname(n::Integer) = DAY_NAMES[n]
dayname(x::Dated) = dayname(dayofweek(x))
dayabbr(x::Union{Integer,Dated}) = dayname(x)[1:3]
const MONTH_NAMES = ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"]
monthname(n::Integer) = MONTH_NAMES[n]
monthname(x::Dated) = monthname(month(x))
monthabbr(x::Union{Integer,Dated}) = monthname(x)[1:3]

firstdayofweek(x::Dated) = typeof(x)(Date(x) - Day(dayofweek(x) - 1))
lastdayofweek(x::Dated) = firstdayofweek(x) + Day(6)
firstdayofmonth(x::Dated) = typeof(x)(year(x), month(x))
lastdayofmonth(x::Dated) = typeof(x)(year(x), month(x), daysinmonth(x))
firstdayofquarter(x::Dated) = typeof(x)(year(x), 3quarterofyear(x) - 2)
lastdayofquarter(x::Dated) = lastdayofmonth(typeof(x)(year(x), 3quarterofyear(x)))
firstdayofyear(x::Dated) = typeof(x)(year(x))
lastdayofyear(x::Dated) = typeof(x)(year(x), 12, 31)

checked_weekday(n::Int) = 1 <= n <= 7 ? n : throw(KeyError(n))

tonext(x::Dated, weekday::Int; same::Bool = false) = x + Day(mod(checked_weekday(weekday) - dayofweek(x) - !same, 7) + !same)
toprev(x::Dated, weekday::Int; same::Bool = false) = x - Day(mod(dayofweek(x) - checked_weekday(weekday) - !same, 7) + !same)
tofirst(x::Dated, weekday::Int; of::Type = Month) = tonext(of === Month ? firstdayofmonth(x) : firstdayofyear(x), weekday; same = true)
tolast(x::Dated, weekday::Int; of::Type = Month) = toprev(of === Month ? lastdayofmonth(x) : lastdayofyear(x), weekday; same = true)
toprev(test::Function, x::TimeType; step::Period = Day(-1), limit::Int = 10000, same::Bool = false) = tonext(test, x; step, limit, same)

function tonext(test::Function, x::TimeType; step::Period = Day(1), limit::Int = 10000, same::Bool = false)
    candidate = same ? x : x + step
    for _ in 1:limit
        test(candidate) && return candidate
        candidate += step
    end
    throw_argument_error("Adjustment limit reached: $limit iterations")
end

"The first that passes the test, from the one with these parts on."
Date(test::Function, year, parts...; step::Period = Day(1), limit::Int = 10000) = tonext(test, Date(year, parts...); step, limit, same = true)

function DateTime(test::Function, year, parts...; step::Period = finest_step(parts), limit::Int = 10000)
    return tonext(test, DateTime(year, parts...); step, limit, same = true)
end

finest_step(parts::Tuple) = (Day(1), Day(1), Hour(1), Minute(1), Second(1), Millisecond(1))[length(parts)+1]

ismonday(x::Dated) = dayofweek(x) == 1
istuesday(x::Dated) = dayofweek(x) == 2
iswednesday(x::Dated) = dayofweek(x) == 3
isthursday(x::Dated) = dayofweek(x) == 4
isfriday(x::Dated) = dayofweek(x) == 5
issaturday(x::Dated) = dayofweek(x) == 6
issunday(x::Dated) = dayofweek(x) == 7
