# Sets of tests, and the table that sums up the outermost one.

# The columns of the table, which index a set's counts.
const PASSES = 1
const FAILURES = 2
const ERRORS = 3
const BROKEN = 4
const TOTAL = 5
# Text that has no column's colour.
const PLAIN = 6

abstract type AbstractTestSet end

"A set of tests. Its counts include those of its finished children."
mutable struct DefaultTestSet <: AbstractTestSet
    description::String
    verbose::Bool
    showtiming::Bool
    counts::Vector{Int}
    children::Vector{DefaultTestSet}
    start::UInt64
    nanoseconds::UInt64
    paused_generator
end

struct TestSetException <: Exception
    pass::Int
    fail::Int
    error::Int
    broken::Int
    msg::String
end

struct FallbackTestSetException <: Exception
    msg::String
end

showerror(io::IO, e::Union{TestSetException,FallbackTestSetException}) = print(io, e.msg)
show(io::IO, e::TestSetException) = print(io, e.msg)

# From the outermost to the innermost.
const OPEN_TEST_SETS = DefaultTestSet[]

@noinline function start_test_set(description::String, verbose::Bool, showtiming::Bool)
    set = DefaultTestSet(description, verbose, showtiming, zeros(Int, TOTAL), DefaultTestSet[], time_ns(), 0, rewind_generator())
    push!(OPEN_TEST_SETS, set)
    return nothing
end

@noinline function count_result(column::Int)
    for set in OPEN_TEST_SETS
        set.counts[column] += 1
        set.counts[TOTAL] += 1
    end
end

"Tells of a test that did not pass. Outside any set, that ends the testing."
function report_result(column::Int, heading::String, text::String)
    count_result(column)
    isempty(OPEN_TEST_SETS) || print(OPEN_TEST_SETS[end].description * ": ")
    if takes_color(standard_output())
        place_end = something(findfirst('\n', text))
        heading = tinted(emboldened(heading), column)
        text = "\e[39m" * emboldened(text[1:prevind(text, place_end)]) * text[place_end:end]
    end
    print(heading * " at " * text * "\n\n")
    isempty(OPEN_TEST_SETS) && throw(FallbackTestSetException("There was an error during testing"))
    return nothing
end

has_faults(set::DefaultTestSet) = set.counts[FAILURES] + set.counts[ERRORS] > 0
shows_children(set::DefaultTestSet) = set.verbose || has_faults(set)

@noinline function finish_test_set()
    set = pop!(OPEN_TEST_SETS)
    set.nanoseconds = time_ns() - set.start
    resume_generator(set.paused_generator)
    if !isempty(OPEN_TEST_SETS)
        push!(OPEN_TEST_SETS[end].children, set)
        return set
    end
    print_test_summary(set)
    if has_faults(set)
        passes, failures, errors, broken = set.counts
        message = "Some tests did not pass: $passes passed, $failures failed, $errors errored, $broken broken."
        throw(TestSetException(passes, failures, errors, broken, message))
    end
    return set
end

function print_test_summary(set::DefaultTestSet)
    heading = "Test Summary:"
    width = max(length(heading), description_width(set, 0))
    print_test_text(rpad(heading, width) * " | ", PLAIN, true)
    for column in PASSES:TOTAL
        print_test_cell(set, column, column_title(column), true)
    end
    set.showtiming && print_test_text(lpad("Time", length(duration_text(set))), PLAIN, true)
    print("\n")
    print_test_rows(set, set, 0, width)
end

column_title(column::Int) = ("Pass", "Fail", "Error", "Broken", "Total")[column]

# `printstyled` would cost every file of tests the code for all styles.
emboldened(text::String) = "\e[1m" * text * "\e[22m"
function tinted(text::String, column::Int)
    column == PLAIN && return "\e[0m" * text
    return ("\e[32m", "\e[91m", "\e[91m", "\e[33m", "\e[36m")[column] * text * "\e[39m"
end

@noinline function print_test_text(text::String, column::Int, is_bold::Bool)
    print(takes_color(standard_output()) ? tinted(is_bold ? emboldened(text) : text, column) : text)
end

function description_width(set::DefaultTestSet, depth::Int)
    width = 2depth + length(set.description)
    if shows_children(set)
        for child in set.children
            width = max(width, description_width(child, depth + 1))
        end
    end
    return width
end

"Prints nothing in a column that is empty in the whole table."
function print_test_cell(outermost::DefaultTestSet, column::Int, text::String, is_bold::Bool)
    largest = outermost.counts[column]
    largest > 0 || column == TOTAL || return nothing
    width = max(length(column_title(column)), length(string(largest)))
    print_test_text(lpad(text, width) * "  ", column, is_bold)
end

function print_test_rows(outermost::DefaultTestSet, set::DefaultTestSet, depth::Int, width::Int)
    print(rpad(repeat(" ", 2depth) * set.description, width) * " | ")
    for column in PASSES:TOTAL
        count = set.counts[column]
        print_test_cell(outermost, column, count > 0 || column == TOTAL ? string(count) : "", false)
    end
    outermost.showtiming && print_test_text(lpad(duration_text(set), length(duration_text(outermost))), PLAIN, false)
    print("\n")
    if shows_children(set)
        for child in set.children
            print_test_rows(outermost, child, depth + 1, width)
        end
    end
end

"`1.5s`, or `2m01.5s`."
function duration_text(set::DefaultTestSet)
    tenths = (Int(set.nanoseconds) + 50_000_000) ÷ 100_000_000
    seconds = string(tenths ÷ 10 % 60) * "." * string(tenths % 10) * "s"
    return tenths < 600 ? seconds : string(tenths ÷ 600) * "m" * lpad(seconds, 5, '0')
end
