# Spreads an illness among people who move about a town.
using Printf, Random

@enum Health susceptible infected recovered

mutable struct Person
    x::Int
    y::Int
    health::Health
    days::Int
end

const SIDE = 150

function move!(person, rng)
    person.x = clamp(person.x + rand(rng, -1:1), 1, SIDE)
    person.y = clamp(person.y + rand(rng, -1:1), 1, SIDE)
end

function day!(people, rng)
    foreach(person -> move!(person, rng), people)
    exposure = zeros(Int, SIDE, SIDE)
    for person in filter(person -> person.health == infected, people)
        exposure[max(person.x - 1, 1):min(person.x + 1, SIDE), max(person.y - 1, 1):min(person.y + 1, SIDE)] .+= 1
        person.days += 1
        person.days > 14 && (person.health = recovered)
    end
    for person in people
        if person.health == susceptible && rand(rng) < 1 - 0.97^exposure[person.x, person.y]
            person.health = infected
        end
    end
    return [count(person -> person.health == health, people) for health in instances(Health)]
end

function main(n)
    rng = Xoshiro(8)
    people = [Person(rand(rng, 1:SIDE), rand(rng, 1:SIDE), i <= 20 ? infected : susceptible, 0) for i in 1:40_000]
    history = reduce(hcat, [day!(people, rng) for _ in 1:n])
    peak, day = findmax(history[2, :])
    @printf("peak of %d on day %d; %.1f%% recovered\n", peak, day, 100 * history[3, end] / length(people))
end

main(parse(Int, readline()))
