# Measures the power of a signal at n frequencies with Goertzel's recurrence, and finds the strongest.
function main(n)
    signal = [(t * 7 % 23) / 23 - (t * 3 % 11) / 11 for t in 1:30000]
    powers = Float64[]
    for k in 1:n
        c = 2.0 - 4.0 * k / (n + 1)
        s1 = s2 = 0.0
        for x in signal
            s1, s2 = x + c * s1 - s2, s1
        end
        push!(powers, s1 * s1 + s2 * s2 - c * s1 * s2)
    end
    println(findmax(powers))
end

main(parse(Int, readline()))
