# Groups generated words by their sorted letters, and reports the largest groups.
using Random

randomword(rng) = String([rand(rng, 'a':'h') for _ in 1:rand(rng, 3:7)])

function main(n)
    rng = Xoshiro(3)
    groups = Dict{String,Set{String}}()
    for _ in 1:n
        word = randomword(rng)
        push!(get!(Set{String}, groups, join(sort(collect(word)))), word)
    end
    ranked = sort(collect(groups); by = ((key, words),) -> (-length(words), key))
    for (key, words) in first(ranked, 5)
        println(rpad(key, 8), length(words), " ", join(first(sort(collect(words)), 3), ", "))
    end
    println(length(groups), " groups, ", sum(length, values(groups)), " words")
end

main(parse(Int, readline()))
