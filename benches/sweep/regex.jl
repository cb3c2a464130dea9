# Regular expressions, on strings of 30 bytes and of a megabyte.

include("harness.jl")

const TEXTS = inputs(prose, 30, 10^6)

case(text -> occursin(r"needle", text), "regex literal", TEXTS)
case(text -> occursin(r"needle|thread|button", text), "regex alternatives", TEXTS)
case(text -> occursin(r"[a-z]+@[a-z]+\.com", text), "regex miss", TEXTS)
case(text -> match(r"(\d+) (\w+)\s$", text) === nothing, "regex match", TEXTS)
case(text -> [m[2] for m in eachmatch(r"([a-z]+) (\d+)", text)], "regex captures", TEXTS)
case(text -> count(r"\b\w{4}\b", text), "regex count", TEXTS)
case(text -> replace(text, r"(\d+)" => s"<\1>"), "regex replace", TEXTS)
case(text -> split(text, r"\s+"), "regex split", TEXTS)
