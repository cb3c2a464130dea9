# strings, no annotations: building lines of text, splitting them, and counting words in a hash table

syllables = ["ba", "con", "de", "el", "fi", "gra", "ho", "in", "lu", "mon", "no", "or", "pre", "ri", "sta", "tu"]

mutable struct Bucket
    word
    count
    rest
end

function make_line(number)
    seed = number * 7919 + 1
    line = ""
    for w = 1:10
        seed = (seed * 48271) % 2147483647
        word = syllables[seed % 16] @ syllables[div(seed, 16) % 16]
        if seed % 3 == 0
            word = word @ string(seed % 50)
        end
        line = line @ word @ " "
    end
    return line
end

function substring(text, start, stop)
    part = newarray(stop - start, ' ')
    for i = start:(stop - 1)
        part[i - start] = text[i]
    end
    return part
end

function hash_of(word)
    h = 0
    for i = 0:(array_length(word) - 1)
        h = (h * 31 + int(word[i])) % 1000003
    end
    return h
end

function add(table, word)
    slot = hash_of(word) % array_length(table)
    bucket = table[slot]
    while bucket != nothing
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
    table = newarray(4093, nothing)
    for number = 1:n
        line = make_line(number)
        start = 0
        for i = 0:(array_length(line) - 1)
            if line[i] == ' '
                add(table, substring(line, start, i))
                start = i + 1
            end
        end
    end
    distinct = 0
    best = Bucket("", 0, nothing)
    for slot = 0:(array_length(table) - 1)
        bucket = table[slot]
        while bucket != nothing
            distinct += 1
            if bucket.count > best.count
                best = bucket
            end
            bucket = bucket.rest
        end
    end
    println("$distinct words; the commonest is $(best.word), $(best.count) times")
end

main(input_int())
