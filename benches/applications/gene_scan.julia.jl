# Finds the open reading frames and the commonest words of a strand of DNA.
const PAIRED = Dict('A' => 'T', 'C' => 'G', 'G' => 'C', 'T' => 'A')
const CODONS = Dict(string(a, b, c) => "FLSYCWPHQRIMTNKVADEG"[(i*7)%20+1] for (i, (a, b, c)) in enumerate(Iterators.product("ACGT", "ACGT", "ACGT")))
const STOPS = Set(["TAA", "TAG", "TGA"])

function strand(len, seed)
    bases = Char[]
    for _ in 1:len
        seed = (seed * 1103515245 + 12345) % 2147483648
        push!(bases, "ACGT"[(seed>>16)%4+1])
    end
    return join(bases)
end

opposite(dna) = reverse(map(base -> PAIRED[base], dna))

function proteins(dna)
    found = String[]
    for start in findall("ATG", dna)
        protein = ""
        for i in first(start):3:length(dna)-2
            codon = dna[i:i+2]
            if codon in STOPS
                push!(found, protein)
                break
            end
            protein *= CODONS[codon]
        end
    end
    return found
end

function main(n)
    total = longest = commonest = 0
    for seed in 1:n
        dna = strand(20_000, seed)
        found = vcat(proteins(dna), proteins(opposite(dna)))
        total += length(unique(found))
        longest = max(longest, maximum(length, found))
        words = Dict{SubString{String},Int}()
        for i in 1:length(dna)-5
            word = SubString(dna, i, i + 5)
            words[word] = get(words, word, 0) + 1
        end
        commonest += maximum(values(words)) + count(in("GC"), dna)
    end
    println(total, " ", longest, " ", commonest)
end

main(parse(Int, readline()))
