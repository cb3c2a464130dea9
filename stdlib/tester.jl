# Checks the basics of the language when included, then prints Success.

struct _Point
    x::Int64
    y::Int64
end

mutable struct _Counter
    count::Int64
end

function _kind(value)
    return "other"
end

function _kind(value::Int64)
    return "integer"
end

function _kind(value::String)
    return "text"
end

function _factorial(n::Int64)::Int64
    return if n == 0 1 else n * _factorial(n - 1) end
end

function _check_numbers()
    assert 1 + 2 * 3 == 7
    assert 2^10 == 1024
    assert div(-7, 2) == -3 && -7 % 2 == -1
    assert 9223372036854775807 + 1 == -9223372036854775808
    assert (12 & 10) == 8 && (12 | 10) == 14 && (12 / 10) == 6
    assert 1 << 4 == 16 && -16 >> 2 == -4
    assert 0.5 + 1 == 1.5 && div(7.0, 2) == 3.5 && sqrt(16) == 4.0
    assert int(-2.9) == -2 && float(3) == 3.0
    assert 1 < 2 <= 2 && !(1 > 2)
end

function _check_arrays()
    numbers = [1, 2, 3]
    alias = numbers
    alias[0] = 10
    assert numbers[0] == 10 && numbers[-1] == 3
    assert numbers @ [4] == [10, 2, 3, 4]
    assert array_length(newarray(5, 0.0)) == 5
    word = "cat"
    word[0] = 'b'
    assert word == "bat" && char(int('a') + 1) == word[0]
    assert "$word $(1 + 1)" == string(word, ' ', 2)
end

function _check_structs()
    assert _Point(1, 2) == _Point(1, 2) && _Point(1, 2).y == 2
    counter = _Counter(0)
    counter.count += 1
    assert counter.count == 1 && counter != _Counter(1)
    assert _kind(1) == "integer" && _kind("a") == "text" && _kind(counter) == "other"
    assert typeof(1) == typeof(2) && typeof(1) != typeof(1.0)
end

function _check_control()
    total = 0
    for i = 1:10
        total += i
    end
    assert total == 55
    while total > 7
        total -= 7
    end
    assert total == 6
    dowhile
        total += 1
        total < 3
    end
    assert total == 7
    assert _factorial(10) == 3628800
end

_check_numbers()
_check_arrays()
_check_structs()
_check_control()
println("Success")
