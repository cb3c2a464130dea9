const syllables = ["ba", "con", "de", "el", "fi", "gra", "ho", "in", "lu", "mon", "no", "or", "pre", "ri", "sta", "tu"]

# The fields have types, as a Julia programmer who cares for speed would give them.
mutable struct Bucket
    word::String
    count::Int
    rest::Union{Bucket,Nothing}
end

function make_line(number)
    seed = number * 7919 + 1
    line = ""
    for w = 1:10
        seed = (seed * 48271) % 2147483647
        word = syllables[seed % 16 + 1] * syllables[div(seed, 16) % 16 + 1]
        if seed % 3 == 0
            word = word * string(seed % 50)
        end
        line = line * word * " "
    end
    return line
end

function hash_of(word)
    h = 0
    for byte in codeunits(word)
        h = (h * 31 + byte) % 1000003
    end
    return h
end

function add(table, word)
    slot = hash_of(word) % length(table) + 1
    bucket = table[slot]
    while bucket !== nothing
        if bucket.word == word
            bucket.count += 1
            return nothing
        end
        bucket = bucket.rest
    end
    table[slot] = Bucket(word, 1, table[slot])
    return nothing
end

function main(n)
    table = Vector{Union{Bucket,Nothing}}(nothing, 4093)
    for number = 1:n
        line = make_line(number)
        start = 1
        for (i, byte) in enumerate(codeunits(line))
            if byte == UInt8(' ')
                add(table, line[start:(i - 1)])
                start = i + 1
            end
        end
    end
    distinct = 0
    best = Bucket("", 0, nothing)
    for bucket in table
        while bucket !== nothing
            distinct += 1
            if bucket.count > best.count
                best = bucket
            end
            bucket = bucket.rest
        end
    end
    println("$distinct words; the commonest is $(best.word), $(best.count) times")
end

main(parse(Int, readline()))
