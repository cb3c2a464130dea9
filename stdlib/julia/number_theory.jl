# Divisors, modular arithmetic, roots, digits and counting, for integers of any type.

"The greatest common divisor, which is never negative."
function gcd(a::T, b::T) where {T<:Integer}
    while !iszero(b)
        a, b = b, rem(a, b)
    end
    checked_abs(a)
end

# Stein's method needs no division.
function gcd(a::T, b::T) where {T<:BitInteger}
    (iszero(a) | iszero(b)) && return checked_abs(a | b)
    x = magnitude_of(a) >> trailing_zeros(a)
    y = magnitude_of(b) >> trailing_zeros(b)
    while x != y
        zeros = trailing_zeros(x - y)
        x, y = min(x, y), (max(x, y) - min(x, y)) >> (zeros & (bit_width(T) - 1))
    end
    checked_abs(rem(x << trailing_zeros(a | b), T))
end

gcd(x::Real) = x isa Integer ? checked_abs(x) : gcd(x, x)
gcd(a::Real, b::Real) = promoted_exact(gcd, a, b)
gcd(a::Real, b::Real, c::Real, rest::Real...) = fold_tuple(gcd, gcd(gcd(a, b), c), rest)
gcd(items::AbstractArray{<:Real}) = fold(gcd, zero(eltype(items)), items)

"The least common multiple, which is never negative."
lcm(a::T, b::T) where {T<:Integer} = iszero(a) || iszero(b) ? zero(a) : checked_abs(checked_mul(a, div(b, gcd(a, b))))
lcm(x::Real) = gcd(x)
lcm(a::Real, b::Real) = promoted_exact(lcm, a, b)
lcm(a::Real, b::Real, c::Real, rest::Real...) = fold_tuple(lcm, lcm(lcm(a, b), c), rest)
function lcm(items::AbstractArray{T}) where {T<:Real}
    isempty(items) || return reduce(lcm, items; init = length(items) == 1 ? first(items) : NoInit())
    return T <: Integer ? one(T) : throw_argument_error("lcm has no identity for " * type_string(T))
end

function promoted_exact(f, a, b)
    typeof(a) === typeof(b) && throw(MethodError(f, (a, b)))
    differ_in_signedness(a, b) ? promoted(f, abs(a), abs(b)) : promoted(f, a, b)
end

"`(d, u, v)`, where `d` is the greatest common divisor and equals `u * a + v * b`."
function gcdx(first::Integer, second::Integer)
    differ_in_signedness(first, second) && return gcdx_of_unlike(first, second)
    a, b = promote(first, second)
    iszero(a) && iszero(b) && return (a, a, a)
    u, next_u = one(a), zero(a)
    v, next_v = zero(a), one(a)
    while !iszero(b)
        quotient, left = divrem(a, b)
        a, b = b, left
        u, next_u = next_u, u - quotient * next_u
        v, next_v = next_v, v - quotient * next_v
    end
    signbit(a) ? (-a, -u, -v) : (a, u, v)
end

# The signed operand goes first, by its magnitude, and its factor takes its sign back.
function gcdx_of_unlike(a, b)
    T = promote_type(typeof(a), typeof(b))
    with_sign, without = a isa Signed ? (a, b) : (b, a)
    divisor, factor, other = gcdx(T(abs(signed(T)(with_sign))), T(without))
    factor = with_sign < 0 ? -factor : factor
    a isa Signed ? (divisor, factor, other) : (divisor, other, factor)
end

function gcdx(a::Integer, b::Integer, c::Integer, rest::Integer...)
    divisor, u, v = gcdx(a, b)
    whole, factor, others... = gcdx(divisor, c, rest...)
    (whole, factor * u, factor * v, others...)
end

"The `x` for which `n * x` is 1 modulo `m`."
function invmod(n::Integer, m::Integer)
    iszero(m) && throw_domain_error(m, "`m` must not be 0.")
    P = promote_type(typeof(n), typeof(m))
    # The result lies between 0 and `m`, and takes its signedness.
    T = P <: BitInteger && m isa BitInteger ? (m isa Unsigned ? unsigned(P) : signed(P)) : P
    W = P <: BitUnsigned || P <: BitSigned && sizeof(P) < 8 ? (P === UInt128 ? BigInt : signed(widen(P))) : P
    m == -1 && return zero(T)
    divisor, inverse, _ = gcdx(W(n), W(m))
    isone(divisor) || throw_domain_error((n, m), string("Greatest common divisor is ", divisor, "."))
    T(mod(inverse, W(m)))
end

"The inverse of an odd `n` in the wrapping arithmetic of `T`. Each step of Newton's method doubles the bits that are right."
function invmod(n::BitInteger, ::Type{T} = typeof(n)) where {T<:BitInteger}
    isodd(n) || throw_domain_error(n, "Argument must be odd.")
    odd = rem(n, T)
    inverse = odd
    while !isone(odd * inverse)
        inverse *= T(2) - odd * inverse
    end
    inverse
end

"`x^n` modulo `m`, without overflow."
function powermod(x::Integer, n::Integer, m::T) where {T<:Integer}
    n < 0 && return powermod(invmod(x, m), n isa BitInteger ? magnitude_of(n) : -n, m)
    base = convert(T, mod(x, m))
    m isa Int && m > 1 && isodd(m) && n > 255 && return montgomery_power(base, n, m)
    result = mod(one(m), m)
    while n > 0
        isodd(n) && (result = product_modulo(result, base, m))
        n >>= 1
        base = product_modulo(base, base, m)
    end
    result
end

"""
`base^n` modulo an odd `m`, with no division in the loop. In Montgomery's form a residue is held
times 2^64, here anywhere between `-m` and `m`, and a product sheds its extra 2^64 by multiplying.
"""
function montgomery_power(base::Int, n::Integer, m::Int)
    # Each step of Newton's method doubles the three bits in which `m` is its own inverse.
    inverse = foldl((guess, _) -> guess * (2 - m * guess), 1:5; init = m)
    product(a, b) = mul_high(a, b) - mul_high(a * b * inverse, m)
    power = Int(rem(Int128(base) << 64, m))
    # This alone is a plain residue, and its products with the others are too.
    result = 1
    while n > 0
        isodd(n) && (result = product(result, power))
        n >>= 1
        power = product(power, power)
    end
    result < 0 ? result + m : result
end

product_modulo(a, b, m::T) where {T} = convert(T, mod(widemul(a, b), m))
product_modulo(a::Int, b::Int, m::Int) = 0 < m < 3037000500 ? rem_int(a * b, m) : Int(mod(widemul(a, b), m))

"The greatest integer whose square does not exceed `n`."
function isqrt(n::MachineInteger)
    n isa Bool && return n
    root = unsafe_trunc(typeof(n), sqrt(Float64(n)))
    n < 4503599627370496 && return root
    # The float's root may be a little out. One step of Newton's method leaves it right or one too large.
    root = (root + div(n, root)) >> 1
    root > div(n, root) ? root - one(root) : root
end

"Whether `x` is a power of two."
ispow2(n::Integer) = n > 0 && count_ones(n) == 1
ispow2(x::AbstractFloat) = x > 0 && significand(x) == 1
ispow2(z::Complex) = isreal(z) && ispow2(z.re)

"The least power of `base` that is not below `x`."
function nextpow(base::Real, x::Real)
    x > 0 || throw_domain_error(x, "`x` must be positive.")
    base > 1 || throw_domain_error(base, "`a` must be greater than 1.")
    base == 2 && x isa Union{BitInteger,BigInt} && return one(x) << top_set_bit(x - one(x))
    base isa Union{AbstractFloat,AbstractIrrational} && return x <= 1 ? one(base) : power_above(base, x)
    power = x isa BigReal && base isa Integer ? big(1) : one(base)
    power isa BitInteger && x > typemax(power) && throw_domain_error(x, "argument is beyond the range of type of the base")
    while power < x
        power isa BitInteger && power > div(typemax(power), base) && throw_overflow_error("result is beyond the range of type of the base")
        power *= base
    end
    power
end

"The greatest power of `base` that does not exceed `x`."
function prevpow(base::Real, x::Real)
    x >= 1 || throw_domain_error(x, "`x` must be ≥ 1.")
    base > 1 || throw_domain_error(base, "`a` must be greater than 1.")
    base isa Union{AbstractFloat,AbstractIrrational} && !(base == 2 && x isa Integer) && return power_below(base, x)
    power = base isa Integer && x isa BigReal ? big(1) : base == 2 && x isa Integer ? one(x) : one(base)
    is_beyond = power isa BitInteger && base != 2 && x isa Integer && x > typemax(power)
    is_beyond && throw_domain_error(x, "argument is beyond the range of type of the base")
    while base isa Integer && x isa Integer ? power <= div(x, base) : float(power) * base <= x
        power isa BitInteger && power > div(typemax(power), base) && throw_overflow_error("result is beyond the range of type of the base")
        power *= oftype(power, base)
    end
    power
end

# Repeated products of a float would gather errors. The logarithm may be one out.
function power_below(base, x::Real)
    n = floor(Integer, log(base, x))
    base^(n + 1) <= x ? base^(n + 1) : base^n <= x ? base^n : base^(n - 1)
end
function power_above(base, x::Real)
    n = ceil(Integer, log(base, x))
    base^(n - 1) >= x ? base^(n - 1) : base^n >= x ? base^n : base^(n + 1)
end

"The least product of powers of the factors that is not below `x`."
function nextprod(factors::Union{Tuple,AbstractVector}, x::Real)
    x <= typemax(Int) || throw_argument_error(string("unsafe for x > typemax(Int), got ", x))
    least = Int(minimum(factor -> nextpow(Int(factor), x), factors; init = nextpow(Int(factors[1]), x)))
    products = [1]
    for factor in factors, product in copy(products)
        while product < x
            product = checked_mul(product, Int(factor))
            product < x ? push!(products, product) : (least = min(least, product))
        end
    end
    x <= 1 ? 1 : least
end

"The number of digits of `n`, without its sign, or `pad` if that is more."
ndigits(n::Integer; base::Integer = 10, pad::Integer = 1) = max(pad, count_digits(n, base))

function count_digits(n::Integer, base::Integer)
    -1 <= base <= 1 && throw_domain_error(base, "The base must not be in `[-1, 0, 1]`.")
    base == 10 && n isa WordInteger && return count_decimal_digits(UInt64(magnitude_of(n)))
    base == 2 && n isa BitInteger && return top_set_bit(magnitude_of(n))
    base < 0 && n isa BitUnsigned && return count_digits(signed(widen(n)), base)
    count = 0
    while !iszero(n)
        n = oftype(n, base > 0 ? div(n, base) : cld(n, base))
        count += 1
    end
    count
end

function count_decimal_digits(n::UInt64)
    count = 0
    while n >= 10000
        n = div(n, 10000)
        count += 4
    end
    count + (n >= 1) + (n >= 10) + (n >= 100) + (n >= 1000)
end

"The digits of `n`, the least significant first. Those of a negative number are negative."
digits(n::Integer; base::Integer = 10, pad::Integer = 1) = digits(typeof(base), n; base, pad)

function digits(::Type{T}, n::Integer; base::Integer = 10, pad::Integer = 1) where {T<:Integer}
    fill_digits!(Vector{T}(undef, max(pad, count_digits(n, base))), n, base)
end

function digits!(places::AbstractVector{<:Integer}, n::Integer; base::Integer = 10)
    -1 <= base <= 1 && throw_domain_error(base, "base must be ≥ 2 or ≤ -2")
    fill_digits!(places, n, base)
end

function fill_digits!(places, n, base)
    T = eltype(places)
    T <: MachineInteger && abs(base) - 1 > typemax(T) && throw_narrow_digits(T, base)
    base < 0 && n isa BitUnsigned && return fill_digits!(places, signed(widen(n)), base)
    for i in eachindex(places)
        # A constant divisor needs no division.
        quotient = oftype(n, base == 10 ? div(n, 10) : base > 0 ? div(n, base) : cld(n, base))
        places[i] = n - quotient * base
        n = quotient
    end
    places
end

@noinline throw_narrow_digits(T, base) = throw_argument_error(string("type " * type_string(T), " too small for base ", string(base)))

"The product of the integers from 1 to `n`."
function factorial(n::Integer)
    n isa Bool && return true
    n < 0 && throw_domain_error(n, "`n` must not be negative.")
    n isa MachineInteger && n > (n isa DoubleWord ? (n isa Signed ? 33 : 34) : 20) && throw_large_factorial(n)
    result = n isa Union{Int8,Int16,Int32,UInt8,UInt16,UInt32} ? 1 : one(n)
    for k in 2:Int(n)
        result *= k
    end
    result
end

@noinline function throw_large_factorial(n)
    text = string(n)
    advice = "consider using `factorial(big(" * text * "))` instead"
    throw_overflow_error(text * " is too large to look up in the table; " * advice)
end

"The number of ways to choose `k` of `n` things."
binomial(n::Integer, k::Integer) = promoted(binomial, n, k)

function binomial(n::T, k::T) where {T<:Integer}
    k < 0 && return zero(T)
    n < 0 && return isodd(k) ? -binomial(k - n - one(T), k) : binomial(k - n - one(T), k)
    k > n && return zero(T)
    result = one(T)
    for i in one(T):min(k, n - k)
        if T === Int && (result | n) < 2147483648
            result = div(result * (n - i + 1), i)
            continue
        end
        next = div(widemul(result, n - i + one(T)), i)
        result = rem(next, T)
        result == next || throw_overflow_error(string("binomial(", n, ", ", k, ") overflows"))
    end
    result
end

function binomial(x::Number, k::Integer)
    result = oneunit(x) / one(k)
    k < 0 && return zero(result)
    for i in 1:k
        result *= (x - (i - 1)) / i
    end
    result
end
