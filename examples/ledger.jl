# Text, tables and sorting: reads expenses as comma-separated values, and prints a report.

include("dict.jl")
include("sort.jl")
include("strings.jl")
include("vector.jl")

struct Date
    year::Int64
    month::Int64
    day::Int64
end

struct Expense
    date::Date
    payee::String
    category::String
    cents::Int64
end

"""Why a line could not be read. There are no exceptions, so it is returned."""
struct Problem
    reason::String
end

# Dates.

MONTHS = strings::split("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
WEEKDAYS = strings::split("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")

function days_in_month(year::Int64, month::Int64)
    is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    return [31, 28 + int(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
end

"""Days since the first day of year 1, which was a Monday."""
function day_number(date::Date)
    past = date.year - 1
    days = 365past + div(past, 4) - div(past, 100) + div(past, 400) + date.day - 1
    for month = 1:(date.month - 1)
        days += days_in_month(date.year, month)
    end
    return days
end

function show(date::Date)
    "$(date.day) $(MONTHS[date.month - 1]) $(date.year)"
end

# Reading.

"""The fields of a line. Double quotes protect commas, and inside them `""` is a quote."""
function split_fields(line::String)
    fields = vector::empty_like("")
    field = vector::empty_like(' ')
    quoted = false
    for i = 0:(array_length(line) - 1)
        if line[i] == '"'
            !quoted && i > 0 && line[i - 1] == '"' && vector::push(field, '"')
            quoted = !quoted
        elseif line[i] == ',' && !quoted
            vector::push(fields, strings::strip(vector::to_array(field)))
            vector::clear(field)
        else
            vector::push(field, line[i])
        end
    end
    vector::push(fields, strings::strip(vector::to_array(field)))
    return vector::to_array(fields)
end

"""The date written `2024-02-29`, or `nothing`."""
function parse_date(text::String)
    parts = strings::split(text, '-')
    array_length(parts) == 3 || return nothing
    year = strings::try_parse_int(parts[0])
    month = strings::try_parse_int(parts[1])
    day = strings::try_parse_int(parts[2])
    (year == nothing || month == nothing || day == nothing) && return nothing
    if year >= 1 && 1 <= month <= 12 && 1 <= day <= days_in_month(year, month)
        Date(year, month, day)
    end
end

function parse_expense(line::String)
    fields = split_fields(line)
    array_length(fields) == 4 || return Problem("expected 4 fields, found $(array_length(fields))")
    date = parse_date(fields[0])
    date == nothing && return Problem("$(fields[0]) is not a date")
    amount = strings::try_parse_float(fields[3])
    (amount != nothing && 0 < amount < 1e9) || return Problem("$(fields[3]) is not an amount")
    return Expense(date, fields[1], strings::lowercase(fields[2]), int(round(100amount)))
end

function record(expenses, expense::Expense, line_number) vector::push(expenses, expense) end
function record(expenses, problem::Problem, line_number)
    println("Line $line_number is skipped: $(problem.reason)")
end

"""The expenses of standard input, whose first line is a heading."""
function read_expenses()
    expenses = vector::empty()
    input_string()
    line_number = 1
    while !input_eof()
        line = input_string()
        line_number += 1
        strings::strip(line) == "" || record(expenses, parse_expense(line), line_number)
    end
    return vector::to_array(expenses)
end

# Reporting.

"""`1,234.50` for 123450 cents."""
function money(cents::Int64)
    digits = string(div(cents, 100))
    text = "." @ strings::slice(string(100 + cents % 100), 1, 3)
    for i = 1:array_length(digits)
        text = [digits[-i]] @ (if i % 3 == 1 && i > 1 "," else "" end) @ text
    end
    return text
end

function heading(title::String)
    println("\n", title, "\n", strings::repeat("-", array_length(title)))
end

function row(label, cents::Int64, remark)
    line = strings::pad_right(label, 14) @ strings::pad_left(money(cents), 10) @ "  " @ remark
    println(strings::strip(line))
end

function add_to(totals, key, cents::Int64)
    dict::set(totals, key, dict::get(totals, key, 0) + cents)
end

function by_category(expenses, total::Int64)
    totals = dict::empty()
    for i = 0:(array_length(expenses) - 1)
        add_to(totals, expenses[i].category, expenses[i].cents)
    end
    heading("By category")
    categories = sort::sort_by(dict::keys(totals), dict::values(totals))
    for i = 1:array_length(categories)
        cents = dict::get(totals, categories[-i])
        percent = int(round(div(100.0cents, total)))
        row(categories[-i], cents, strings::pad_left("$percent% ", 5) @ strings::repeat("#", div(percent, 2)))
    end
end

function by_month(expenses)
    totals = dict::empty()
    for i = 0:(array_length(expenses) - 1)
        add_to(totals, 12expenses[i].date.year + expenses[i].date.month - 1, expenses[i].cents)
    end
    heading("By month")
    months = sort::sort(dict::keys(totals))
    so_far = 0
    for i = 0:(array_length(months) - 1)
        cents = dict::get(totals, months[i])
        so_far += cents
        row("$(MONTHS[months[i] % 12]) $(div(months[i], 12))", cents, "$(money(so_far)) so far")
    end
end

function statistics(expenses, amounts, total::Int64)
    count = array_length(amounts)
    sorted = sort::sort_by(expenses, amounts)
    mean = div(float(total), count)
    squares = 0.0
    for i = 0:(count - 1)
        squares += (amounts[i] - mean)^2
    end
    largest = sorted[-1]
    weekday = WEEKDAYS[day_number(largest.date) % 7]
    heading("In all")
    row("Total", total, "over $count expenses")
    row("Mean", int(round(mean)), "give or take $(money(int(round(sqrt(div(squares, count))))))")
    row("Median", div(sorted[div(count - 1, 2)].cents + sorted[div(count, 2)].cents, 2), "")
    row("Largest", largest.cents, "to $(largest.payee) on $weekday $(show(largest.date))")
end

function main()
    expenses = read_expenses()
    array_length(expenses) > 0 || error("there is no expense to report on")
    amounts = newarray(array_length(expenses), 0)
    total = 0
    for i = 0:(array_length(expenses) - 1)
        amounts[i] = expenses[i].cents
        total += amounts[i]
    end
    by_category(expenses, total)
    by_month(expenses)
    statistics(expenses, amounts, total)
end

main()
