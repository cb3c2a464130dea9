mutable struct Random
    seed::Int64
end

function next_below(random::Random, limit::Int64)::Int64
    random.seed = (random.seed * 48271) % 2147483647
    return random.seed % limit
end

# Words are vectors of characters, which are quicker to index than strings.
function random_word(random::Random)::Vector{Char}
    letters = "etaoinshrdlu"
    word = fill(' ', 4 + next_below(random, 10))
    for i = 1:length(word)
        word[i] = letters[1 + next_below(random, ncodeunits(letters))]
    end
    return word
end

function distance(a::Vector{Char}, b::Vector{Char})::Int64
    width = length(b)
    previous = collect(0:width)
    current = zeros(Int64, width + 1)
    for i = 1:length(a)
        current[1] = i
        for j = 1:width
            cost = a[i] == b[j] ? 0 : 1
            current[j + 1] = min(previous[j + 1] + 1, current[j] + 1, previous[j] + cost)
        end
        previous, current = current, previous
    end
    return previous[width + 1]
end

function main(n::Int64)
    random = Random(7)
    dictionary = [random_word(random) for _ = 1:2000]
    total = 0
    for query = 1:n
        word = random_word(random)
        best = Char[]
        best_distance = 1000
        for entry in dictionary
            d = distance(word, entry)
            if d < best_distance
                best = entry
                best_distance = d
            end
        end
        total += best_distance
        if query % 100 == 0
            println("$(String(word)) -> $(String(best)) ($best_distance)")
        end
    end
    println("total ", total)
end

main(parse(Int, readline()))
