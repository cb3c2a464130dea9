# Reading, searching and building strings of 30 bytes and of a megabyte.

using Base64

include("harness.jl")

const TEXTS = inputs(prose, 30, 10^6)
const ACCENTED = inputs((n, seed) -> replace(prose(n, seed), 'e' => 'é'), 30, 10^6)
const TWINS = inputs((n, seed) -> (prose(n, seed) * "a", prose(n, seed) * "b"), 30, 10^6)
const WORDS = inputs(words, 5, 150_000)

function copy_characters(text)
    io = IOBuffer()
    for c in text
        print(io, c)
    end
    String(take!(io))
end

case(length, "length", ACCENTED)
case(text -> count(isletter, text), "count letters", ACCENTED)
case(collect, "collect characters", ACCENTED)
case(reverse, "reverse string", ACCENTED)
case(uppercase, "uppercase", TEXTS)
case(text -> filter(!isspace, text), "filter string", TEXTS)
case(text -> findfirst('!', text), "find character", TEXTS)
case(text -> occursin("needle", text), "find string", TEXTS)
case(text -> findlast("needle", text), "find last string", TEXTS)
case(text -> replace(text, "a" => "<>"), "replace string", TEXTS)
case(split, "split words", TEXTS)
case(text -> split(text, '\n'), "split lines", TEXTS)
case(text -> text * "-" * text, "concatenate", TEXTS)
case(text -> text[2:end-1], "slice string", TEXTS)
case(text -> text^3, "repeat string", TEXTS)
case(text -> hash(text) != 0, "hash string", TEXTS)
case(copy_characters, "print characters", TEXTS)
case(pair -> pair[1] < pair[2], "compare strings", TWINS)
case(pair -> pair[1] == pair[2], "equal strings", TWINS)
case(list -> join(list, ", "), "join", WORDS)
case(text -> findlast('!', text), "find last character", TEXTS)
case(text -> count(==('a'), text), "count character", TEXTS)
case(text -> replace(text, "ab" => "x", "cd" => "y", "e" => ""), "replace several", TEXTS)
case(isvalid, "isvalid", ACCENTED)
case(text -> count(ispunct, text), "count punctuation", ACCENTED)
case(text -> bytes2hex(codeunits(text)), "bytes2hex", TEXTS)
case(text -> base64decode(base64encode(text)), "base64", TEXTS)
