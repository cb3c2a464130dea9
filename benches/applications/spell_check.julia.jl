# Corrects misspelt words by trying every edit, and ranks the candidates by frequency.
const ALPHABET = 'a':'z'

function edits(word)
    splits = [(word[1:i], word[i+1:end]) for i in 0:length(word)]
    deletions = [a * b[2:end] for (a, b) in splits if !isempty(b)]
    swaps = [a * b[2] * b[1] * b[3:end] for (a, b) in splits if length(b) > 1]
    changes = [a * c * b[2:end] for (a, b) in splits if !isempty(b) for c in ALPHABET]
    insertions = [a * c * b for (a, b) in splits for c in ALPHABET]
    return Set(vcat(deletions, swaps, changes, insertions))
end

function correct(word, frequency)
    known(words) = sort!(filter(w -> haskey(frequency, w), collect(words)))
    candidates = known(edits(word))
    if isempty(candidates)
        candidates = known(far for near in first(sort(collect(edits(word))), 40) for far in edits(near))
    end
    return isempty(candidates) ? word : argmax(w -> frequency[w], candidates)
end

makeword(i) = join(ALPHABET[d+1] for d in digits(i * 7919 + 500_000; base = 26))

function main(n)
    frequency = Dict(makeword(i) => i % 100 for i in 1:20_000)
    typed = [i % 2 == 0 ? makeword(i) * "x" : "q" * reverse(makeword(i)) * "z" for i in 1:n]
    corrected = [correct(word, frequency) for word in typed]
    println(count(typed .!= corrected), " corrected, the last to ", corrected[end])
end

main(parse(Int, readline()))
