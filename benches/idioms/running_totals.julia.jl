# Updates a field and an element in every turn of a loop.
mutable struct Tally
    total::Float64
    count::Int
end

function smooth!(values, tally)
    for i in 2:length(values)
        values[i] = 0.5 * values[i-1] + 0.5 * values[i]
    end
    for value in values
        tally.total += value
        tally.count += 1
    end
end

function main(n)
    values, tallies = sqrt.(1:4000), [Tally(0, 0) for _ in 1:3]
    for round in 1:n
        values[mod1(61round, end)] = round
        smooth!(values, tallies[mod1(round, 3)])
    end
    println(tallies)
end

main(parse(Int, readline()))
