# Loops on narrow numbers, searches, and nests without a counter must give what they would one turn at a time.
digest(xs) = foldl((h, x) -> 31h + (x isa Integer ? x % Int : reinterpret(Int, Float64(x))), xs; init = 0)
numbers(T, n) = [T <: Integer ? (i * i * 2654435761) % T : T(i * i % 97 - 20) / 7 for i in 1:n]

function mix!(out, a, limit)
    greater, total, least = 0, zero(eltype(a)), a[1]
    for i in eachindex(a)
        out[i] = a[i] > limit ? a[i] - limit : a[i] + a[i]
    end
    for x in a
        greater += x > limit
    end
    for x in a
        total += x * x
    end
    for x in a
        least = x < least ? x : least
    end
    return greater, total, least, findfirst(==(a[77]), a), findlast(<(limit), a), digest(out)
end

function roots!(out, a)
    for i in eachindex(a)
        out[i] = sqrt(a[i])
    end
end

function largest(a)
    best = -Inf
    for x in a
        if x > best
            best = x
        end
    end
    return best
end

function relax!(d, k)
    for i in eachindex(d)
        d[i] = min(d[i], d[k] + i - 50)
    end
    return d
end

function orbits(x, n)
    means = Float32[]
    while length(means) < n
        y, total = x, 0.0f0
        for _ in 1:20
            y = 3.5f0 * y * (1 - y)
        end
        for _ in 1:10
            y = 3.5f0 * y * (1 - y)
            total += y
        end
        push!(means, total / 10)
        x = x * 0.99f0
    end
    return means
end

function springs!(x, v)
    for i in eachindex(x), _ in 1:10
        v[i] -= 0.1 * x[i]
        x[i] += 0.1 * v[i]
    end
    return x
end

for T in (UInt8, Int16, Int32, Float32)
    a = numbers(T, 150)
    println(mix!(similar(a), a, a[9]))
end
let a = Float32[90 - i for i in 1:150], out = zeros(Float32, 150)
    try
        roots!(out, a)
    catch e
        println(typeof(e), " ", count(!iszero, out), " ", out[89])
    end
end
println(largest([i == 3 ? -0.0 : i == 5 ? 0.0 : i == 9 ? NaN : -1.0 * i for i in 1:60]))
println(digest(relax!(collect(100:199), 30)), " ", digest(relax!(collect(100:199), 70)))
println(digest(orbits(0.9f0, 150)))
let x = numbers(Float64, 50)
    println(digest(springs!(copy(x), zeros(50))), " ", digest(springs!(x, x)))
end
println(Float32(9007199791611905), " ", 16777216.0f0 < 16777217, " ", reinterpret(UInt32, reinterpret(Float32, 0x7f800001)))
