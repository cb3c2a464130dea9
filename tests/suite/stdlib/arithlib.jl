assert arithlib::succ(41) == 42
assert arithlib::fast_expo(3, 13) == 1594323 && arithlib::fast_expo(0, 0) == 1
assert string(arithlib::fast_expo(0.5, 3), ' ', arithlib::fast_expo(2.0, 0)) == "0.125 1.0"
assert arithlib::gcd(-12, 18) == 6 && arithlib::gcd(0, 0) == 0 && arithlib::gcd(-9223372036854775808, 6) == 2
assert arithlib::lcm(-4, 6) == 12 && arithlib::lcm(0, 5) == 0
assert arithlib::mod(-7, 3) == 2 && arithlib::mod(7, 3) == 1
assert arithlib::power_mod(2, 100, 1000000007) == 976371285 && arithlib::power_mod(5, 0, 1) == 0

function count_primes(limit)
    count = 0
    for n = -5:limit
        count += int(arithlib::is_prime(n))
    end
    return count
end
assert count_primes(10000) == 1229
assert arithlib::is_prime(9223372036854775783) && !arithlib::is_prime(9223372036854775807)
# It passes the Miller-Rabin test in every prime base up to 31.
assert !arithlib::is_prime(3825123056546413051)
#! arithlib::fast_expo(2, -1) => not negative
#! arithlib::lcm(4611686018427387904, 3) => too large
#! arithlib::mod(1, 0) => positive modulus
