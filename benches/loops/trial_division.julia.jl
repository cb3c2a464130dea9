# Counts the primes up to n by trial division.
function isprime(n)
    n < 2 && return false
    d = 2
    while d * d <= n
        n % d == 0 && return false
        d += 1
    end
    true
end

function main(n)
    println(count(isprime, 1:n))
end

main(parse(Int, readline()))
