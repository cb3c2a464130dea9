# Repeatable pseudo-random numbers, not for secrets.
#
# The generator is SplitMix64: a counter with an odd step, whose value is scrambled.

mutable struct _Generator
    counter::Int64
end

_generator = _Generator(0)

"""Restarts the sequence: the same `n` always gives the same numbers. Programs start with the seed 0."""
function set_seed(n::Int64)
    _generator.counter = n
    return nothing
end

"""Reads an integer from standard input, and makes it the seed."""
function init_seed()
    set_seed(input_int())
end

"""A Float64 from 0 up to, but not including, 1."""
function rand()::Float64
    return float(_high_bits(_next(), 53)) * 1.1102230246251565e-16
end

"""An Int64 from `low` up to, but not including, `high`. All are equally likely."""
function randint(low::Int64, high::Int64)::Int64
    low < high || error("random::randint needs low < high, but got ", low, " and ", high)
    span = high - low
    while true
        if span > 0
            draw = _high_bits(_next(), 63)
            offset = draw % span
            # The last, incomplete run of `span` values would favour small offsets.
            draw - offset + (span - 1) < 0 || return low + offset
        else
            # The span overflowed, so at least half of all integers are in it.
            draw = _next()
            draw < low || draw >= high || return draw
        end
    end
end

"""One of the elements of the array `a`."""
function choice(a::Array)
    array_length(a) > 0 || error("random::choice needs an array that is not empty")
    return a[randint(0, array_length(a))]
end

"""Puts the elements of `a` in a random order, and returns `a`."""
function shuffle(a::Array)
    for i = 1:(array_length(a) - 1)
        j = randint(0, i + 1)
        moved = a[i]
        a[i] = a[j]
        a[j] = moved
    end
    return a
end

function _next()::Int64
    _generator.counter -= 7046029254386353131
    z = _generator.counter
    z = (z / _high_bits(z, 34)) * -4658895280553007687
    z = (z / _high_bits(z, 37)) * -7723592293110705685
    return z / _high_bits(z, 33)
end

function _high_bits(word::Int64, count::Int64)::Int64
    return (word >> (64 - count)) & ((1 << count) - 1)
end
