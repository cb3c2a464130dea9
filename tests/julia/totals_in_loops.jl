# Totals that loops keep in lanes, in an element or in a field, and what a failure leaves of them.

function bounds(xs)
    low, high = typemax(eltype(xs)), typemin(eltype(xs))
    for x in xs
        low = min(low, x)
        high = max(high, x)
    end
    return low, high
end

for T in (Float64, Float32), odd in (NaN, -0.0, 0.0, -Inf), at in (1, 40, 100)
    xs = fill(T(odd == 0 ? -odd : 1.5), 100)
    xs[at] = odd
    print(bounds(xs), at == 100 ? "\n" : " ")
end

function gather!(totals, at, xs)
    for x in xs
        totals[at] = max(totals[at], x + 1)
    end
    return totals[at]
end

values = collect(1:100)
println(gather!([0], 1, values), " ", gather!(values, 100, values), " ", gather!(values, 50, values))

function add_prefixes!(totals, xs, count)
    for i in eachindex(totals), k in 1:count
        totals[i] += xs[k]
    end
    return totals
end

shared = fill(1, 20)
println(add_prefixes!(shared, shared, length(values) ÷ 7))

function count_unless(flags, n, limit)
    total = 0
    for i in 1:n
        total += n != limit
        flags[i] = 0x01
    end
    return total
end

println(count_unless(zeros(UInt8, 200), length(values), 7))
println(sum(count_ones(x * x) + trailing_zeros(x - 1) for x in values))

mutable struct Walker
    steps::Int
end

function walk!(walker, xs, n)
    for i in 1:n
        walker.steps += xs[i]
    end
end

walker = Walker(0)
walk!(walker, values, 90)
println(walker.steps)
try
    walk!(walker, values, 101)
catch
    println(walker.steps)
end

sieve = trues(30)
sieve[4:2:end] .= false
sieve[end:-3:9] .= false
println(findall(sieve))

grow(path, n) = n == 0 ? println(path) : grow([path..., n], n - 1)
grow(Int[], 2)
grow([0.5], 1)
println([values[1:0]...], [values[1:2]..., 0.5])
