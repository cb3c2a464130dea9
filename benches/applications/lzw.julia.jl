# Compresses text with LZW and run lengths, and restores it.
using Random

function compress(text)
    table = Dict(string(Char(i)) => i for i in 0:255)
    codes, word = Int[], ""
    for c in text
        longer = word * c
        if haskey(table, longer)
            word = longer
        else
            push!(codes, table[word])
            length(table) < 65_536 && (table[longer] = length(table))
            word = string(c)
        end
    end
    return push!(codes, table[word])
end

function decompress(codes)
    table = [string(Char(i)) for i in 0:255]
    out, word = IOBuffer(), table[codes[1]+1]
    print(out, word)
    for code in codes[2:end]
        entry = code < length(table) ? table[code+1] : word * word[1]
        print(out, entry)
        length(table) < 65_536 && push!(table, word * entry[1])
        word = entry
    end
    return String(take!(out))
end

run_lengths(text) = replace(text, r"(.)\1+" => run -> string(length(run), run[1]))

function main(n)
    rng = Xoshiro(1)
    words = [randstring(rng, "aabcdeeefghiilmnoorsstu", rand(rng, 2:8)) for _ in 1:900]
    text = join(rand(rng, words, n ÷ 6), ' ')
    codes = compress(text)
    println(length(text), " -> ", length(codes), ", restored: ", decompress(codes) == text)
    println(length(run_lengths(text)))
end

main(parse(Int, readline()))
