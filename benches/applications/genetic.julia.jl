# Evolves short tours of a set of cities.
using Printf, Random, Statistics

tour_length(tour, distances) = sum(distances[a, b] for (a, b) in zip(tour, circshift(tour, 1)))

function crossover(rng, mother, father)
    from, to = minmax(rand(rng, eachindex(mother)), rand(rng, eachindex(mother)))
    kept = mother[from:to]
    rest = filter(city -> city ∉ kept, father)
    return vcat(rest[1:from-1], kept, rest[from:end])
end

function mutate!(rng, tour)
    from, to = sort(rand(rng, 1:length(tour), 2))
    tour[from:to] = reverse(tour[from:to])
    return tour
end

function main(n)
    rng = Xoshiro(11)
    cities = [(rand(rng), rand(rng)) for _ in 1:60]
    distances = [hypot((a .- b)...) for a in cities, b in cities]
    population = [shuffle(rng, 1:60) for _ in 1:800]
    for generation in 1:n
        lengths = [tour_length(tour, distances) for tour in population]
        parents = population[sortperm(lengths)[1:200]]
        population = map(1:800) do _
            child = crossover(rng, rand(rng, parents), rand(rng, parents))
            rand(rng) < 0.3 ? mutate!(rng, child) : child
        end
        generation % 100 == 0 && @printf("%d: best %.4f, mean %.4f\n", generation, minimum(lengths), mean(lengths))
    end
end

main(parse(Int, readline()))
