# Integer arithmetic: powers, divisors and primes.

"""The number after `n`."""
function succ(n)
    return n + 1
end

"""
`n` to the power `exponent`, by repeated squaring. `n` is an Int64, which wraps, or a Float64;
`exponent` must not be negative.
"""
function fast_expo(n, exponent::Int64)
    exponent >= 0 || error("arithlib::fast_expo needs an exponent that is not negative, but got ", exponent)
    result = n^0
    while exponent > 0
        if exponent % 2 == 1
            result *= n
        end
        n *= n
        exponent >>= 1
    end
    return result
end

"""The greatest common divisor of `a` and `b`, never negative. `gcd(0, 0)` is 0."""
function gcd(a::Int64, b::Int64)::Int64
    while b != 0
        remainder = a % b
        a = b
        b = remainder
    end
    abs(a) >= 0 || error("arithlib::gcd is too large for an Int64")
    return abs(a)
end

"""The least common multiple of `a` and `b`, never negative. Fails if it is too large for an Int64."""
function lcm(a::Int64, b::Int64)::Int64
    if a == 0 || b == 0
        return 0
    end
    factor = abs(div(a, gcd(a, b)))
    if factor < 0 || abs(b) < 0 || factor > div(9223372036854775807, abs(b))
        error("arithlib::lcm of ", a, " and ", b, " is too large for an Int64")
    end
    return factor * abs(b)
end

"""The remainder of `a` by a positive `modulus`, from 0 to `modulus - 1` even when `a` is negative."""
function mod(a::Int64, modulus::Int64)::Int64
    modulus > 0 || error("arithlib::mod needs a positive modulus, but got ", modulus)
    remainder = a % modulus
    return if remainder < 0 remainder + modulus else remainder end
end

"""`n` to the power `exponent`, modulo a positive `modulus`, with no overflow on the way."""
function power_mod(n::Int64, exponent::Int64, modulus::Int64)::Int64
    exponent >= 0 || error("arithlib::power_mod needs an exponent that is not negative, but got ", exponent)
    n = mod(n, modulus)
    result = 1 % modulus
    while exponent > 0
        if exponent % 2 == 1
            result = _multiply_mod(result, n, modulus)
        end
        n = _multiply_mod(n, n, modulus)
        exponent >>= 1
    end
    return result
end

"""Whether `n` is prime. The answer is exact and quick for every Int64."""
function is_prime(n::Int64)::Bool
    n >= 2 || return false
    for i = 0:(array_length(_SMALL_PRIMES) - 1)
        n % _SMALL_PRIMES[i] != 0 || return n == _SMALL_PRIMES[i]
    end
    n >= 41 * 41 || return true
    for i = 0:(array_length(_SMALL_PRIMES) - 1)
        _passes_miller_rabin(n, _SMALL_PRIMES[i]) || return false
    end
    return true
end

# No composite Int64 passes the Miller-Rabin test in all these bases.
_SMALL_PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]

function _passes_miller_rabin(n::Int64, base::Int64)::Bool
    odd = n - 1
    halvings = 0
    while odd % 2 == 0
        odd >>= 1
        halvings += 1
    end
    x = power_mod(base, odd, n)
    x != 1 || return true
    for i = 1:halvings
        x != n - 1 || return true
        x = _multiply_mod(x, x, n)
    end
    return false
end

function _multiply_mod(a::Int64, b::Int64, modulus::Int64)::Int64
    # Up to the square root of the largest Int64, the product fits.
    modulus > 3037000499 || return a * b % modulus
    product = 0
    while b > 0
        if b % 2 == 1
            product = _add_mod(product, a, modulus)
        end
        a = _add_mod(a, a, modulus)
        b >>= 1
    end
    return product
end

function _add_mod(a::Int64, b::Int64, modulus::Int64)::Int64
    return if a >= modulus - b a - (modulus - b) else a + b end
end
