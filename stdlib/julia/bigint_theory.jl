# The number theory that has a quicker way on a BigInt, or another result, than the generic one.

function gcd(a::BigInt, b::BigInt)
    are_small(a, b) && return small_big(gcd(a.head, b.head))
    (iszero(a) || iszero(b)) && return abs(a + b)
    is_small(a) && return gcd(a, rem(b, a))
    is_small(b) && return gcd(b, rem(a, b))
    limbs = buffer_new(UInt64, min(limb_count(a), limb_count(b)))
    runtime(:big_gcd, a.head, a.limbs, b.head, b.limbs, limbs)
    return from_limbs(limbs, false)
end

function gcdx(a::BigInt, b::BigInt)
    (is_small(a) || is_small(b)) && return invoke(gcdx, Tuple{Integer,Integer}, a, b)
    limbs = buffer_blank(UInt64, max(limb_count(a), limb_count(b)) + 1)
    u = from_limbs(limbs, runtime(:big_cofactor, a.head, a.limbs, b.head, b.limbs, limbs))
    divisor = mod1(u * abs(a), abs(b))
    # Of all the cofactors, Julia gives the nearest to zero.
    period = div(abs(b), divisor)
    u = mod(u, period)
    u = flipsign(2u > period ? u - period : u, a)
    return (divisor, u, div(divisor - u * a, b))
end

lcm(a::BigInt, b::BigInt) = iszero(a) || iszero(b) ? small_big(0) : abs(a * div(b, gcd(a, b)))

function isqrt(x::BigInt)
    # This is what Julia makes of the signal that GMP raises.
    signbit(x) && throw_divide_error()
    is_small(x) && return small_big(isqrt(x.head))
    limbs = buffer_new(UInt64, limb_count(x) >> 1 + 1)
    runtime(:big_square_root, x.head, x.limbs, limbs)
    return from_limbs(limbs, false)
end

function powermod(x::Integer, n::Integer, m::BigInt)
    iszero(m) && throw_divide_error()
    isone(abs(m)) && return small_big(0)
    n < 0 && !isone(gcd(x, m)) && throw_divide_error()
    base = n < 0 ? invmod(BigInt(x), abs(m)) : mod(BigInt(x), abs(m))
    exponent = BigInt(n)
    limbs = buffer_new(UInt64, limb_count(m))
    for i in 0:limb_count(m)-1
        buffer_set!(limbs, i, limb_at(m, i))
    end
    runtime(:big_power_modulo, base.head, base.limbs, exponent.head, exponent.limbs, limbs)
    return mod(from_limbs(limbs, false), m)
end

"The product of the integers from `low` to `high`, by halves, so that factors are of one size."
function range_product(low::BigInt, high::BigInt)
    high <= low && return high == low ? low : small_big(1)
    is_small(high) && is_small(low) && 0 < low.head && high.head - low.head < 128 && return short_product(low.head, high.head)
    middle = (low + high) >> 1
    return range_product(low, middle) * range_product(middle + 1, high)
end

"As many factors as fit are multiplied in a word first."
function short_product(low::Int, high::Int)
    product = small_big(1)
    word = 1
    for factor in low:high
        if top_set_bit(word) + top_set_bit(factor) > 63
            product *= small_big(word)
            word = 1
        end
        word *= factor
    end
    return product * small_big(word)
end

function factorial(n::BigInt)
    signbit(n) && throw_domain_error(n, "`n` must not be negative.")
    return is_small(n) && n.head > 200 ? factorial_by_primes(n.head) : range_product(small_big(1), n)
end

"""
`n!` as a product of powers of primes. They are all raised together, one bit of the exponents
at a time, so most of the work is squaring.
"""
function factorial_by_primes(n::Int)
    primes = odd_primes(n)
    product = small_big(1)
    exponents = Int[factorial_exponent(n, prime) for prime in primes]
    for bit in top_set_bit(exponents[1])-1:-1:0
        words = Int[1]
        for (prime, exponent) in zip(primes, exponents)
            exponent >> bit == 0 && break
            isodd(exponent >> bit) || continue
            top_set_bit(words[end]) + top_set_bit(prime) > 63 ? push!(words, prime) : (words[end] *= prime)
        end
        product = product * product * words_product(words, 1, length(words))
    end
    return product << factorial_exponent(n, 2)
end

"How often a prime divides `n!`."
factorial_exponent(n::Int, prime::Int) = n < prime ? 0 : div(n, prime) + factorial_exponent(div(n, prime), prime)

function odd_primes(limit::Int)
    is_composite = fill(false, limit >> 1 + 1)
    primes = Int[]
    for number in 3:2:limit
        is_composite[number>>1] && continue
        push!(primes, number)
        for place in (number*number)>>1:number:limit>>1
            is_composite[place] = true
        end
    end
    return primes
end

function words_product(words::Vector{Int}, low::Int, high::Int)
    low == high && return small_big(words[low])
    middle = (low + high) >> 1
    return words_product(words, low, middle) * words_product(words, middle + 1, high)
end

function binomial(n::BigInt, k::Integer)
    k < 0 && return small_big(0)
    signbit(n) && return (isodd(k) ? -1 : 1) * binomial(k - n - 1, k)
    k > n && return small_big(0)
    count = min(BigInt(k), n - k)
    count <= typemax(UInt) || throw_overflow_error(roughly("binomial would exceed memory"))
    return div(range_product(n - count + 1, n), factorial(count))
end

binomial(n::BigInt, k::BigInt) = invoke(binomial, Tuple{BigInt,Integer}, n, k)

# Only a factor that the denominators share can cancel from a sum, so that is all to look through.
function combine_fractions(op::Union{typeof(checked_add),typeof(checked_sub)}, a::Rational{BigInt}, b::Rational{BigInt})
    (iszero(a.den) || iszero(b.den)) && return invoke(combine_fractions, Tuple{Any,Any,Any}, op, a, b)
    shared = gcd(a.den, b.den)
    a_part = div(a.den, shared)
    total = op(a.num * div(b.den, shared), b.num * a_part)
    cancelled = gcd(total, shared)
    return fraction(div(total, cancelled), a_part * div(b.den, cancelled))
end
