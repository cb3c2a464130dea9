# The electric potential of 400 point charges at each of n probes.
struct Charge
    position::NTuple{3,Float64}
    q::Float64
end

distance(a, b) = sqrt(sum((a .- b) .^ 2))

function potential(probe, charges)
    v = 0.0
    for charge in charges
        v += charge.q / distance(probe, charge.position)
    end
    return v
end

function main(n)
    charges = [Charge((k % 7 - 3.1, k % 11 - 5.2, k % 13 - 6.3), isodd(k) ? 1.0 : -0.9) for k in 1:400]
    probes = [(10i / n, 3 - 5i / n, (i % 100) / 50) for i in 1:n]
    volts = map(probe -> potential(probe, charges), probes)
    println("range ", extrema(volts))
    println("samples ", volts[1], " ", volts[end ÷ 3], " ", volts[end])
end

main(parse(Int, readline()))
