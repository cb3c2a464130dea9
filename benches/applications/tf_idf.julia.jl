# Indexes documents and ranks them for queries.
using Printf, Random

function invent(rng, vocabulary, words)
    sentences = [uppercasefirst(join((vocabulary[ceil(Int, rand(rng)^3 * length(vocabulary))] for _ in 1:10), " ")) for _ in 1:words÷10]
    return join(sentences, ". ") * "."
end

terms(text) = [lowercase(m.match) for m in eachmatch(r"\w+", text)]

function counts(words)
    table = Dict{String,Int}()
    for word in words
        table[word] = get(table, word, 0) + 1
    end
    return table
end

function main(n)
    rng = Xoshiro(5)
    vocabulary = [String(rand(rng, 'a':'z', rand(rng, 3:9))) for _ in 1:20_000]
    documents = [invent(rng, vocabulary, 150) for _ in 1:n]
    index = Dict{String,Vector{Tuple{Int,Int}}}()
    for (id, document) in enumerate(documents), (word, count) in counts(terms(document))
        push!(get!(index, word, Tuple{Int,Int}[]), (id, count))
    end
    total = 0.0
    for _ in 1:300
        scores = Dict{Int,Float64}()
        for word in terms(invent(rng, vocabulary, 10))
            postings = get(index, word, Tuple{Int,Int}[])
            weight = log(n / (1 + length(postings)))
            for (id, count) in postings
                scores[id] = get(scores, id, 0.0) + count * weight
            end
        end
        total += sum(last, partialsort(collect(scores), 1:5, by = last, rev = true))
    end
    @printf("%d terms, score %.3f\n", length(index), total)
end

main(parse(Int, readline()))
