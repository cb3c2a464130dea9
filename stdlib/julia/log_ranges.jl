# Geometric sequences. Each element is a power of the ratio, taken in twice the precision and then rounded.

"`len` values from `start` to `stop`, whose logarithms are evenly spaced."
struct LogRange{T<:Real,X} <: AbstractArray{T,1}
    start::T
    stop::T
    len::Int
    ratio::X
end

"The `length` values from `start` to `stop` of which each is the same multiple of the one before."
logrange(start::Real, stop::Real; length::Integer) = logrange(start, stop, length)
function logrange(start::Real, stop::Real, count::Integer)
    from, to = map(float, promote(start, stop))
    for x in (from, to)
        x > 0 && isfinite(x) || throw_domain_error((from, to), roughly("LogRange needs positive, finite endpoints"))
    end
    from isa BigFloat && unsupported("a logrange of BigFloats")
    check_span(from, to, count)
    1e-250 < Float64(to) / from < 1e250 || unsupported("a logrange whose ends are so far apart")
    ratio = precise_root(twice(Float64(to)) / Float64(from), max(Int(count) - 1, 1))
    stored = from isa Float64 ? ratio : rounded(ratio)
    return new(LogRange{typeof(from),typeof(stored)}, from, to, Int(count), stored)
end

"Newton's method, from a start that has half of the digits."
function precise_root(x::TwicePrecision, n::Int)
    root = twice(x.hi^inv(n))
    for _ in 1:2
        power = precise_power(root, n)
        root += root.hi * (rounded(x + -power) / power.hi) / n
    end
    return root
end

precise_power(x::Float64, n::Int) = twice(x^n)
function precise_power(x::TwicePrecision, n::Int)
    n == 0 && return twice(1.0)
    half = precise_power(x, n >> 1)
    square = half * half.hi + half * half.lo
    return isodd(n) ? square * x.hi + square * x.lo : square
end

size(r::LogRange) = (r.len,)
first(r::LogRange) = r.start
last(r::LogRange) = r.stop

function getindex(r::LogRange{T}, i::Int) where {T}
    checkbounds(r, i)
    return i == r.len ? r.stop : T(rounded(precise_power(r.ratio, i - 1) * Float64(r.start)))
end
