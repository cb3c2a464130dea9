# Finds triangles, communities and influential people in a network.
using Printf, Random

function network(rng, n)
    friends = Dict(i => Set{Int}() for i in 1:n)
    ends = [1, 2]
    for person in 3:n, other in unique(rand(rng, ends, 5))
        push!(friends[person], other)
        push!(friends[other], person)
        append!(ends, (person, other))
    end
    return friends
end

triangles(friends) = sum(length(intersect(mine, friends[other])) for (person, mine) in friends for other in mine if other < person) ÷ 3

function page_rank(friends)
    rank = Dict(person => 1.0 for person in keys(friends))
    for _ in 1:10
        rank = Dict(person => 0.15 + 0.85 * sum(rank[o] / length(friends[o]) for o in mine; init = 0.0) for (person, mine) in friends)
    end
    return rank
end

function farthest(friends, start)
    distance, queue = Dict(start => 0), [start]
    while !isempty(queue)
        person = popfirst!(queue)
        for other in friends[person]
            haskey(distance, other) && continue
            distance[other] = distance[person] + 1
            push!(queue, other)
        end
    end
    return maximum(values(distance))
end

function main(n)
    friends = network(Xoshiro(9), n)
    println(triangles(friends), " triangles; reach ", [farthest(friends, start) for start in 10:10:50])
    @printf("top rank %.3f for %d\n", findmax(page_rank(friends))...)
end

main(parse(Int, readline()))
