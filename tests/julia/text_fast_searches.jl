# Searches that pass over several bytes at once, each against one that does not.
function has_right_ends(part, text)
    starts = [i for i in 1:length(text)-length(part)+1 if text[i:i+length(part)-1] == part]
    found = (findfirst(part, text), findlast(part, text))
    isempty(starts) ? found === (nothing, nothing) : first.(found) == extrema(starts)
end

parts = ["a", "ab", "aba", "a`a", "abbbbbbbbba"]
texts = ["`"^before * middle * "b"^after for before in 0:18 for middle in [parts; ""; "aca"] for after in 0:18]
println(all(has_right_ends(part, text) for part in parts for text in texts))
println(all(has_right_ends(part, chop(text; head = 1, tail = 2)) for part in parts for text in texts if length(text) > 3))

# A group around a pattern hides its literal start.
spans(pattern, flags, text) = findall(Regex(pattern, flags), text)
text = "ac abc ABC abbc é a c ab| abd xab"
for flags in ("", "i", "x", "m")
    patterns = ["abc", "ab?c", "ab*c", "ab{0}c", "ab|c", "a c", "ab\\b", "ab(?<=xab)", "abz", "abc.*é", ""]
    println(all(spans(pattern, flags, text) == spans("(?:$pattern)", flags, text) for pattern in patterns))
end
