# Regular expressions, on strings of 30 bytes and of a megabyte.

include("harness.jl")

const TEXTS = inputs(prose, 30, 10^6)
const LINES = inputs((n, seed) -> ["$w: x=$(k % 1000), y=-$(k % 77)" for (w, k) in zip(words(n, seed), integers(n, seed))], 4, 10^4)

case(text -> occursin(r"needle", text), "regex literal", TEXTS)
case(text -> occursin(r"needle|thread|button", text), "regex alternatives", TEXTS)
case(text -> occursin(r"[a-z]+@[a-z]+\.com", text), "regex miss", TEXTS)
case(text -> match(r"(\d+) (\w+)\s$", text) === nothing, "regex match", TEXTS)
case(text -> [m[2] for m in eachmatch(r"([a-z]+) (\d+)", text)], "regex captures", TEXTS)
case(text -> count(r"\b\w{4}\b", text), "regex count", TEXTS)
case(text -> replace(text, r"(\d+)" => s"<\1>"), "regex replace", TEXTS)
case(text -> split(text, r"\s+"), "regex split", TEXTS)
case(text -> count(r"abc"i, text), "regex caseless", TEXTS)
case(text -> count(Returns(true), eachmatch(r"\w+", text)), "regex words", TEXTS)
case(text -> count(r"(\w)\1", text), "regex back reference", TEXTS)
case(text -> count(r"(?<=\d )[a-z]+(?= )", text), "regex look around", TEXTS)
case(lines -> [match(r"^(\w+): x=(-?\d+), y=(-?\d+)", line)[3] for line in lines], "regex fields", LINES)
case(lines -> count(contains(r"^[a-m]+:.*\d$"), lines), "regex validate", LINES)
