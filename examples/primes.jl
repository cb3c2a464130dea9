# Arrays and loops: the sieve of Eratosthenes. Indices start at 0.

"""The primes up to `limit`, in order."""
function primes(limit::Int64)::Array
    composite = newarray(limit + 1, false)
    found = []
    for n = 2:limit
        if !composite[n]
            found = found @ [n]
            for k = n:div(limit, n)
                composite[k * n] = true
            end
        end
    end
    return found
end

small = primes(60)
println(small)
println("There are $(array_length(small)), and the last is $(small[-1]).")
