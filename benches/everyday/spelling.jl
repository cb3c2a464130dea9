# strings: a spelling corrector that finds the nearest word by edit distance

mutable struct Random
    seed::Int64
end

function next_below(random::Random, limit::Int64)::Int64
    random.seed = (random.seed * 48271) % 2147483647
    return random.seed % limit
end

function random_word(random::Random)::String
    letters = "etaoinshrdlu"
    word = newarray(4 + next_below(random, 10), ' ')
    for i = 0:(array_length(word) - 1)
        word[i] = letters[next_below(random, array_length(letters))]
    end
    return word
end

function distance(a::String, b::String)::Int64
    width = array_length(b)
    previous = newarray(width + 1, 0)
    current = newarray(width + 1, 0)
    for j = 0:width
        previous[j] = j
    end
    for i = 1:array_length(a)
        current[0] = i
        for j = 1:width
            cost = if a[i - 1] == b[j - 1] 0 else 1 end
            current[j] = min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + cost)
        end
        finished = current
        current = previous
        previous = finished
    end
    return previous[width]
end

function main(n::Int64)
    random = Random(7)
    dictionary = newarray(2000, "")
    for i = 0:1999
        dictionary[i] = random_word(random)
    end
    total = 0
    for query = 1:n
        word = random_word(random)
        best = ""
        best_distance = 1000
        for i = 0:1999
            d = distance(word, dictionary[i])
            if d < best_distance
                best = dictionary[i]
                best_distance = d
            end
        end
        total += best_distance
        if query % 100 == 0
            println("$word -> $best ($best_distance)")
        end
    end
    println("total ", total)
end

main(input_int())
