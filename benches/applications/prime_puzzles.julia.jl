# Answers some puzzles about primes, digits and very large numbers.
function sieve(limit)
    is_prime = trues(limit)
    is_prime[1] = false
    for p in 2:isqrt(limit)
        is_prime[p] && (is_prime[p^2:p:limit] .= false)
    end
    return is_prime
end

from_digits(list) = foldr((digit, rest) -> digit + 10rest, list)
rotations(n) = (list = digits(n); [from_digits(circshift(list, k)) for k in eachindex(list)])

function totients(limit)
    phi = collect(1:limit)
    for p in 2:limit
        phi[p] == p || continue
        for multiple in p:p:limit
            phi[multiple] -= phi[multiple] ÷ p
        end
    end
    return phi
end

function is_lychrel(n)
    value = big(n)
    for _ in 1:50
        value += parse(BigInt, reverse(string(value)))
        text = string(value)
        text == reverse(text) && return false
    end
    return true
end

function main(n)
    is_prime = sieve(10n)
    primes = findall(is_prime)
    println(count(p -> all(r -> is_prime[r], rotations(p)), primes[primes.<min(10n, 10^6)]), " circular primes")
    println(count(==(2), diff(primes)), " twins")
    phi = totients(5n)
    println(count(k -> sort(digits(k)) == sort(digits(phi[k])), 2:n), " permuted totients")
    println(count(is_lychrel, 1:n÷20), " Lychrel numbers")
    println(maximum(sum(digits(big(a)^b)) for a in 1:60, b in 1:60))
end

main(parse(Int, readline()))
