# Loops that run on vectors must leave just what they would one turn at a time, even if they fail.
function filter!(out, signal, taps)
    for i in eachindex(out)
        sum = 0.0
        for k in eachindex(taps)
            sum += taps[k] * signal[i + k - 1]
        end
        out[i] = sum
    end
end

function roots!(out, limit)
    for i in eachindex(out)
        sum = 0.0
        for k in 1:12
            sum += sqrt(limit - i - k)
        end
        out[i] = sum
    end
end

# From 0 the inner loop would never end, but the outer one stops first.
function steps_until_long(starts)
    total = 0
    for start in starts
        x, steps = start, 0
        while x != 1
            x = iseven(x) ? x >> 1 : 3x + 1
            steps += 1
        end
        total += steps
        steps > 100 && break
    end
    return total
end

function first_rivals(xs, ys)
    found = zeros(Int, length(xs))
    for i in eachindex(xs)
        for j in eachindex(ys)
            if ys[j] > xs[i]
                found[i] = j
                break
            end
        end
    end
    return found
end

function narrow(::Type{T}, n) where {T}
    xs = T[i % T for i in 1:n]
    flags = Vector{Bool}(undef, n)
    for i in 1:n
        xs[i] = xs[i] * (77 % T) + (5 % T)
    end
    for (i, x) in enumerate(xs)
        flags[i] = x > 9
    end
    total = 0
    for x in xs
        total += x
    end
    return Int(total), count(flags)
end

function attempt(f, out)
    try
        f(out)
    catch error
        print(nameof(typeof(error)), " ")
    end
    println(count(!iszero, out), " ", foldl(+, out))
end

function main(n)
    signal = [1 / i for i in 1:n]
    taps = [0.5, -0.25, 0.125, 3.0, 1.5, 0.1, 0.2]
    attempt(out -> filter!(out, signal, taps), zeros(n - 6))
    attempt(out -> filter!(out, signal, taps), zeros(n))
    attempt(out -> filter!(out, signal, Float64[]), zeros(n))
    attempt(out -> filter!(out, signal, out), ones(20))
    attempt(out -> filter!(out, out, taps), copy(signal))
    attempt(out -> roots!(out, 2.0n), zeros(n))
    attempt(out -> roots!(out, n / 2), zeros(n))
    println(steps_until_long([collect(2:27); zeros(Int, n)]))
    println(first_rivals([i == 5 ? NaN : i % 13 / 2 for i in 1:n ÷ 2], [1.0, NaN, 2.5, 2.0, 5.0]))
    println(narrow(UInt8, 5n), narrow(Int8, 5n), narrow(Int16, 50n), narrow(UInt32, n), narrow(Int32, n))
    queue = collect(1:n)
    popfirst!(queue)
    pairs = [(x, x / 2) for x in queue]
    total = 0.0
    for (x, half) in pairs
        total += x * half
    end
    for x in queue
        x < 4 && push!(queue, 100x)
        total += x
    end
    println(total)
end

main(61 + length(ARGS))
