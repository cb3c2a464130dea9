# Sums Euler's totient up to 2n, by counting greatest common divisors.
function mygcd(a, b)
    while b != 0
        a, b = b, a % b
    end
    a
end

function main(n)
    phi = [count(k -> mygcd(i, k) == 1, 1:i) for i in 1:2n]
    println(sum(phi))
end

main(parse(Int, readline()))
