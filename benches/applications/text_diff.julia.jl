# Compares versions of a document line by line, and wraps the report.
using Random

function common_lengths(old, new)
    table = zeros(Int, length(old) + 1, length(new) + 1)
    for i in reverse(eachindex(old)), j in reverse(eachindex(new))
        table[i, j] = old[i] == new[j] ? table[i+1, j+1] + 1 : max(table[i+1, j], table[i, j+1])
    end
    return table
end

function differences(old, new)
    table, edits, i, j = common_lengths(old, new), Pair{Char,String}[], 1, 1
    while i <= length(old) && j <= length(new)
        if old[i] == new[j]
            i, j = i + 1, j + 1
        elseif table[i+1, j] >= table[i, j+1]
            push!(edits, '-' => old[i])
            i += 1
        else
            push!(edits, '+' => new[j])
            j += 1
        end
    end
    return [edits; '-' .=> old[i:end]; '+' .=> new[j:end]]
end

function wrap(text, width)
    lines = [""]
    for word in split(text)
        if length(lines[end]) + length(word) >= width
            push!(lines, word)
        else
            lines[end] = strip(lines[end] * " " * word)
        end
    end
    return lines
end

function main(n)
    rng = Xoshiro(12)
    sentence() = join((randstring(rng, 'a':'z', rand(rng, 2:7)) for _ in 1:8), " ")
    document, report = wrap(join([sentence() for _ in 1:1500], " "), 60), String[]
    for _ in 1:n
        edited = [rand(rng) < 0.05 ? sentence() : line for line in document if rand(rng) > 0.002]
        append!(report, wrap(join(("$sign $line" for (sign, line) in differences(document, edited)), " "), 72))
        document = edited
    end
    println(length(report), " lines, ending ", repr(last(report)))
end

main(parse(Int, readline()))
