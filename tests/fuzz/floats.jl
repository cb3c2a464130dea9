# Reads a seed and a count, and prints that many floats: of every exponent, with few digits, and whole.

mutable struct Generator
    state::Int64
end

function bits(generator, count)
    generator.state = generator.state * 6364136223846793005 + 1442695040888963407
    return (generator.state >> (64 - count)) & ((1 << count) - 1)
end

function scaled(x, factor, times)
    for i = 1:times
        x *= factor
    end
    return x
end

function main(generator, count)
    for i = 1:div(count, 5)
        println(scaled(float(bits(generator, 53)), 2.0, bits(generator, 20) % 972))
        println(-scaled(float(bits(generator, 53)), 0.5, bits(generator, 20) % 1128))
        println(scaled(float(bits(generator, 1 + i % 20)), 0.1, bits(generator, 3)))
        println(scaled(float(bits(generator, 1 + i % 10)), 10.0, bits(generator, 5)))
        println(float(bits(generator, 1 + i % 62)) * 0.125)
    end
end

main(Generator(input_int()), input_int())
