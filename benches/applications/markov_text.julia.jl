# Learns which word follows each pair of words, and writes new text from that.
using Random

function corpus(n)
    words = [string(a, b, c) for a in ("b", "st", "m", "gr", "l") for b in "aeiou" for c in ("n", "ck", "p", "sh")]
    return [words[mod1(i * i ÷ 5 + i ÷ 11, length(words))] for i in 1:n]
end

function learn(words)
    followers = Dict{Tuple{String,String},Vector{String}}()
    for (a, b, c) in zip(words, Iterators.drop(words, 1), Iterators.drop(words, 2))
        push!(get!(() -> String[], followers, (a, b)), c)
    end
    return followers
end

function main(n)
    words = corpus(n)
    followers = learn(words)
    rng = Xoshiro(1)
    text = words[1:2]
    while length(text) < n
        choices = get(followers, (text[end-1], text[end]), words)
        push!(text, choices[rand(rng, 1:length(choices))])
    end
    println(length(followers), " pairs; ", uppercasefirst(join(last(text, 8), " ")), ".")
    println(count(endswith("sh"), text))
end

main(parse(Int, readline()))
