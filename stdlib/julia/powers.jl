# Powers. A literal exponent goes through `literal_pow`, so that small ones are plain products.

literal_pow(f, x, ::Val{n}) where {n} = f(x, n)

@inline function literal_pow(::typeof(^), x, ::Val{n}) where {n}
    if x isa Union{WordInteger,IEEEFloat} || is_machine_composite(x)
        n === 2 && return x * x
        n === 3 && return x * x * x
        n === 0 && return one(x)
        n === 1 && return x
        n === -1 && return inv(x)
        n === -2 && return inv(x) * inv(x)
    end
    (le_int(0, n) || x isa Union{AbstractFloat,AbstractIrrational}) && return x^n
    x isa WordInteger ? Float64(x)^n : inv(x)^(-n)
end

is_machine_composite(x) = x isa Union{Complex,Rational} && getfield(x, 1) isa Union{WordInteger,IEEEFloat}

^(x::Number, y::Number) = promoted(^, x, y)
^(x::Number, n::Integer) = power_by_squaring(x, n)
^(x::Bool, n::Integer) = n < 0 && !x ? throw_negative_power(x, n) : x | iszero(n)

function ^(x::Int, n::Int)
    check((n >= 0) | (x == 1) | (x == -1), throw_negative_power, x, n)
    runtime(:int_pow, x, n)
end

^(x::Float64, n::Integer) = with_julias_zero(whole_power(x, n), x, n)
function ^(x::Float32, n::Integer)
    n == 3 && return x * x * x
    n == -2 && return inv(x) * inv(x)
    power = Float32(whole_power(Float64(x), n))
    return ifelse(isodd(n), copysign(power, x), power)
end

whole_power(x::Float64, n::Integer) = runtime(:float_pow_int, x, n isa Int ? n : clamp(n, Int))

"Julia's high powers of `-0.0`, and low ones of `-Inf`, lose their sign."
with_julias_zero(power::Float64, x, n) = ifelse(((x == 0.0) & (n > 3)) | ((x == -Inf) & (n < -2)), 0.0, power)

function ^(x::T, y::T) where {T<:IEEEFloat}
    result = runtime(:float_pow, Float64(x), Float64(y))
    check(!isnan(result) || isnan(x) || isnan(y), throw_complex_power, x)
    T === Float64 ? with_julias_zero(result, x, y) : T(result)
end

"`x` multiplied by itself `n` times, for any `x` that has `*` and `one`."
function power_by_squaring(x, n::Integer)
    iszero(n) && return one(x)
    if n < 0
        isone(x) && return copy(x)
        isone(-x) || throw_negative_power(x, n)
        return iseven(n) ? one(x) : copy(x)
    end
    isone(n) && return x isa AbstractArray ? copy(x) : x
    while iseven(n)
        x *= x
        n >>= 1
    end
    result = x
    while (n >>= 1) > 0
        x *= x
        isodd(n) && (result *= x)
    end
    result
end

@noinline function throw_negative_power(x, n)
    advice = x isa Integer ? "Make x or # a float by adding a zero decimal (e.g., 2.0^# or 2^#.0 instead of 2^#) \
        or write 1/x^@, float(x)^#, x^float(#) or (x//1)^#." : "Convert input to float."
    throw_domain_error(n, with_power("Cannot raise an integer x to a negative power #.\n" * advice, string(n)))
end

"The text with a negative power for each `#`, and its magnitude for each `@`. Most programs reach this, so it is plain."
function with_power(text::String, power::String)
    bytes = buffer_new(UInt8, ncodeunits(text) + 8 * ncodeunits(power))
    size = 0
    for position in 0:ncodeunits(text)-1
        byte = byte_at(text, position)
        if byte === 0x23 || byte === 0x40
            from = byte === 0x40 ? 1 : 0
            buffer_copy!(bytes, size, text_bytes(power), from, ncodeunits(power) - from)
            size += ncodeunits(power) - from
        else
            buffer_set!(bytes, size, byte)
            size += 1
        end
    end
    copy_string(bytes, 0, size)
end

@noinline function throw_complex_power(x)
    throw_domain_error(
        x,
        "Exponentiation yielding a complex result requires a complex argument.\n" *
        "Replace x^y with (x+0im)^y, Complex(x)^y, or similar.",
    )
end
