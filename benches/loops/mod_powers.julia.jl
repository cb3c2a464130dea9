# Counts the Fermat pseudoprimes and primes to base 2 among the odd numbers up to 2n.
function modpow(base::Int, e::Int, m::Int)
    result = 1
    while e > 0
        if e & 1 == 1
            result = result * base % m
        end
        base = base * base % m
        e >>= 1
    end
    return result
end

function main(n)
    passed = 0
    for k in 1:n
        m = 2k + 1
        if modpow(2, m - 1, m) == 1
            passed += 1
        end
    end
    println(passed)
end

main(parse(Int, readline()))
