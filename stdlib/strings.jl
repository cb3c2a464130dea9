# Splitting, joining, searching and parsing text.
#
# Positions count characters from 0. Results are always new strings.

"""The characters of `text` from position `start` up to, but not including, `stop`."""
function slice(text::String, start::Int64, stop::Int64)::String
    if !(0 <= start <= stop <= array_length(text))
        error("strings::slice: there is no range from ", start, " to ", stop, " in a string of length ", array_length(text))
    end
    part = newarray(stop - start, ' ')
    for i = 0:(stop - start - 1)
        part[i] = text[start + i]
    end
    return part
end

"""The position of the first `pattern`, a String or a Char, in `text`, or `nothing` if there is none."""
function find(text::String, pattern)
    return find(text, pattern, 0)
end

"""As `find(text, pattern)`, looking only from position `start` on."""
function find(text::String, pattern, start::Int64)
    start >= 0 || error("strings::find needs a start that is not negative, but got ", start)
    wanted = _as_string(pattern)
    for position = start:(array_length(text) - array_length(wanted))
        _matches_at(text, wanted, position) && return position
    end
    return nothing
end

"""Whether `pattern`, a String or a Char, occurs in `text`."""
function contains(text::String, pattern)::Bool
    return find(text, pattern) != nothing
end

"""Whether `text` begins with `prefix`."""
function starts_with(text::String, prefix::String)::Bool
    return array_length(prefix) <= array_length(text) && _matches_at(text, prefix, 0)
end

"""Whether `text` ends with `suffix`."""
function ends_with(text::String, suffix::String)::Bool
    start = array_length(text) - array_length(suffix)
    return start >= 0 && _matches_at(text, suffix, start)
end

"""The words of `text`: the parts between its runs of white space."""
function split(text::String)
    count = 0
    for i = 0:(array_length(text) - 1)
        count += int(!is_space(text[i]) && (i == 0 || is_space(text[i - 1])))
    end
    words = newarray(count, " ")
    stop = 0
    for i = 0:(count - 1)
        start = _skip_spaces(text, stop)
        stop = start
        while stop < array_length(text) && !is_space(text[stop])
            stop += 1
        end
        words[i] = slice(text, start, stop)
    end
    return words
end

"""The parts of `text` around each `separator`, a String or a Char. Empty parts are kept."""
function split(text::String, separator)
    wanted = _as_string(separator)
    width = array_length(wanted)
    width > 0 || error("strings::split needs a separator that is not empty")
    count = 1
    found = find(text, wanted)
    while found != nothing
        count += 1
        found = find(text, wanted, found + width)
    end
    parts = newarray(count, " ")
    start = 0
    for i = 0:(count - 2)
        stop = find(text, wanted, start)
        parts[i] = slice(text, start, stop)
        start = stop + width
    end
    parts[-1] = slice(text, start, array_length(text))
    return parts
end

"""The elements of `parts` as `print` shows them, with `separator`, a String or a Char, between them."""
function join(parts::Array, separator)::String
    array_length(parts) > 0 || return ""
    between = _as_string(separator)
    texts = newarray(array_length(parts), " ")
    total = (array_length(parts) - 1) * array_length(between)
    for i = 0:(array_length(parts) - 1)
        texts[i] = string(parts[i])
        total += array_length(texts[i])
    end
    joined = newarray(total, ' ')
    used = _copy(texts[0], joined, 0)
    for i = 1:(array_length(texts) - 1)
        used = _copy(texts[i], joined, _copy(between, joined, used))
    end
    return joined
end

"""`text` with each `pattern` replaced by `replacement`. Both are Strings or Chars."""
function replace(text::String, pattern, replacement)::String
    array_length(_as_string(pattern)) > 0 || error("strings::replace needs a pattern that is not empty")
    return join(split(text, pattern), replacement)
end

"""`text` without the white space at its ends."""
function strip(text::String)::String
    start = _skip_spaces(text, 0)
    stop = array_length(text)
    while stop > start && is_space(text[stop - 1])
        stop -= 1
    end
    return slice(text, start, stop)
end

"""`text`, `count` times over."""
function repeat(text::String, count::Int64)::String
    count >= 0 || error("strings::repeat needs a count that is not negative, but got ", count)
    return join(newarray(count, text), "")
end

"""`value` as `print` shows it, after enough spaces to fill `width` characters."""
function pad_left(value, width::Int64)::String
    text = string(value)
    return newarray(max(width - array_length(text), 0), ' ') @ text
end

"""`value` as `print` shows it, before enough spaces to fill `width` characters."""
function pad_right(value, width::Int64)::String
    text = string(value)
    return text @ newarray(max(width - array_length(text), 0), ' ')
end

"""The characters of `text`, last first."""
function reverse(text::String)::String
    reversed = string(text)
    for i = 1:array_length(text)
        reversed[i - 1] = text[-i]
    end
    return reversed
end

"""`text` with the letters `a` to `z` made capital."""
function uppercase(text::String)::String
    return _move_letters(text, 'a', 'A')
end

"""`text` with the letters `A` to `Z` made small."""
function lowercase(text::String)::String
    return _move_letters(text, 'A', 'a')
end

"""Whether `c` is a space, a tab or a line end."""
function is_space(c::Char)::Bool
    return c == ' ' || '\t' <= c <= '\r'
end

"""Whether `c` is one of `0` to `9`."""
function is_digit(c::Char)::Bool
    return '0' <= c <= '9'
end

"""The Int64 that `text` spells in decimal, with an optional sign and white space around. Fails on other text."""
function parse_int(text::String)::Int64
    value = try_parse_int(text)
    value != nothing || error("strings::parse_int: \"", text, "\" is not an Int64")
    return value
end

"""As `parse_int`, but `nothing` where that would fail."""
function try_parse_int(text::String)
    digits = strip(text)
    start = _sign_length(digits)
    start < array_length(digits) || return nothing
    # Counted below zero, where there is room for one more number.
    value = 0
    for i = start:(array_length(digits) - 1)
        is_digit(digits[i]) || return nothing
        digit = int(digits[i]) - int('0')
        value >= div(-9223372036854775808 + digit, 10) || return nothing
        value = value * 10 - digit
    end
    digits[0] != '-' || return value
    return if value == -9223372036854775808 nothing else -value end
end

"""
The Float64 nearest to the number that `text` spells, such as `-1.5e3`, `7`, `Inf` or `NaN`, with optional
white space around. Fails on other text.
"""
function parse_float(text::String)::Float64
    value = try_parse_float(text)
    value != nothing || error("strings::parse_float: \"", text, "\" is not a number")
    return value
end

"""As `parse_float`, but `nothing` where that would fail."""
function try_parse_float(text::String)
    number = lowercase(strip(text))
    sign = 1.0 - 2 * int(starts_with(number, "-"))
    number = slice(number, _sign_length(number), array_length(number))
    number != "inf" || return div(sign, 0.0)
    number != "nan" || return div(0.0, 0.0)
    parts = split(number, 'e')
    halves = split(parts[0], '.')
    digits = join(halves, "")
    array_length(parts) <= 2 && array_length(halves) <= 2 && _is_digits(digits) || return nothing
    exponent = if array_length(parts) == 2 _parse_exponent(parts[1]) else 0 end
    exponent != nothing || return nothing
    return sign * _nearest_float(digits, exponent - (array_length(digits) - array_length(halves[0])))
end

function _parse_exponent(text::String)
    start = _sign_length(text)
    _is_digits(slice(text, start, array_length(text))) || return nothing
    size = 0
    for i = start:(array_length(text) - 1)
        size = min(size * 10 + int(text[i]) - int('0'), 1000000000000)
    end
    return if text[0] != '-' size else -size end
end

# The Float64 nearest to digits * 10^exponent, ties to even.
function _nearest_float(digits::String, exponent::Int64)::Float64
    first = 0
    while first < array_length(digits) && digits[first] == '0'
        first += 1
    end
    count = array_length(digits) - first
    count > 0 && count + exponent > -330 || return 0.0
    count + exponent < 320 || return div(1.0, 0.0)
    if count <= 15 && abs(exponent) <= 18
        # Both operands are exact, so the one rounding is the right one.
        whole = float(parse_int(digits))
        return if exponent < 0 div(whole, 10^-exponent) else whole * 10^exponent end
    end
    # One decimal digit a place, with the units at _UNITS; the last place only remembers lost digits.
    places = newarray(_UNITS + 1200, 0)
    for i = 0:(count - 1)
        place = min(_UNITS + 1 - (count + exponent) + i, array_length(places) - 1)
        places[place] = max(places[place], int(digits[first + i]) - int('0'))
    end
    return _round_places(places)
end

_UNITS = 330

# Scales the number by powers of two until its whole part is the 53 bits of a Float64.
function _round_places(places::Array)::Float64
    power = 0
    while _whole_part(places) >= 1 << 53
        _halve(places)
        power += 1
    end
    while _whole_part(places) < 1 << 52 && power > -1074
        _double(places)
        power -= 1
    end
    whole = _whole_part(places)
    beyond_half = places[_UNITS + 1] > 5
    for i = (_UNITS + 2):(array_length(places) - 1)
        beyond_half = beyond_half || places[i] != 0
    end
    value = float(whole + int(places[_UNITS + 1] >= 5 && (beyond_half || whole % 2 == 1)))
    for i = 1:abs(power)
        value *= if power < 0 0.5 else 2.0 end
    end
    return value
end

# The whole part, or 2^54 if it is larger.
function _whole_part(places::Array)::Int64
    whole = 0
    for i = 0:_UNITS
        whole = min(whole * 10 + places[i], 1 << 54)
    end
    return whole
end

function _halve(places::Array)
    carry = 0
    for i = 0:(array_length(places) - 2)
        carry = carry * 10 + places[i]
        places[i] = carry >> 1
        carry &= 1
    end
    places[-1] |= carry
end

function _double(places::Array)
    carry = 0
    for i = 2:array_length(places)
        carry += 2 * places[-i]
        places[-i] = carry % 10
        carry = div(carry, 10)
    end
end

function _is_digits(text::String)::Bool
    for i = 0:(array_length(text) - 1)
        is_digit(text[i]) || return false
    end
    return array_length(text) > 0
end

function _sign_length(text::String)::Int64
    return int(starts_with(text, "-") || starts_with(text, "+"))
end

function _skip_spaces(text::String, position::Int64)::Int64
    while position < array_length(text) && is_space(text[position])
        position += 1
    end
    return position
end

function _as_string(pattern::String)::String
    return pattern
end

function _as_string(pattern::Char)::String
    return [pattern]
end

function _matches_at(text::String, pattern::String, position::Int64)::Bool
    for i = 0:(array_length(pattern) - 1)
        text[position + i] == pattern[i] || return false
    end
    return true
end

# Returns the position after the copy.
function _copy(source::String, target::String, position::Int64)::Int64
    for i = 0:(array_length(source) - 1)
        target[position + i] = source[i]
    end
    return position + array_length(source)
end

function _move_letters(text::String, from::Char, to::Char)::String
    moved = string(text)
    for i = 0:(array_length(text) - 1)
        letter = int(text[i]) - int(from)
        if 0 <= letter < 26
            moved[i] = char(int(to) + letter)
        end
    end
    return moved
end
