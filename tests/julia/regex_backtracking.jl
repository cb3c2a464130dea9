# The choices that a regular expression makes, and the shortcuts that decide where it is tried.

spans(m) = string((m.offset, m.match), join(string(' ', group) for group in zip(m.offsets, m.captures)))

function report(pattern, flags, texts...)
    r = Regex(pattern, flags)
    println(pattern, "  ", join([join(map(spans, eachmatch(r, text)), ", ") for text in texts], " | "))
end

report(raw"(a|ab)(c|bcd)(d*)", "", "abcd", "xabcx")
report(raw"(a*)*b|(a*)+?c", "", "aab", "aac", "c")
report(raw"(?<=x)(a|)+(b?){2,}(.)*", "", "xaabcd")
report(raw"(?:(a)|(b)|)+\.", "", "ab.", "ba.", ".")
report(raw"(\w+?)(\d{2,3})(.*?)$", "", "ab1234 é", "é99\n", "a1")
report(raw"(?:é|€){2,3}?€|.{2}+é", "", "éé€€", "€é€é", "😀aé")
report(raw"(?>a*)a|a*+b|(?:ab)++c?", "", "aaa", "aab", "ababc")
report(raw"(a|b\1)+", "", "ababba", "bab")
report(raw"(?:\2b|(a)(c))+", "", "accb", "cb")
report(raw"(\w)\1", "i", "aA éÉ kK ab")
report(raw"(?<=\d |é)[a-z]+(?= )", "", "1 ab éc d 2 e", "ab ")
report(raw"(?<!a{1,2}b)c|(?<=(x)|(yx))z", "", "abc aabc bc yxz")
report(raw"(?=(a+))a*b\1|(?!(c))\w", "", "baaabac")
report(raw"\b\w{2}\b|\B-", "", "ab abc é² -- a-", "éé")
report(raw"\b(?:one|two)\b", "", "one, stone two éone €two")
report(raw"^\w*$", "m", "a\n\nb c\nd\n", "")
report(raw"\Ga|b\Kc|\R|x\Z", "", "aabc\r\n\nx\n")
report(raw"[^\W\d]+|[[:punct:]k]", "i", "aÉ1K_", "\xff\xe2\x82é")
report(raw"\p{Lu}\P{L}|(?-i)[é-ü]", "i", "a1 É é")
report(raw"\w+\s\h?", "a", "éab \tc\n")
report(raw"a b # note" * "\n+ (?#more) c{,2}", "x", "abbccc")

# A match at each place around the edges of the blocks in which long texts are scanned.
for (pattern, piece) in [
    (raw"needle|thread|button", "thread"), (raw"(?i)abc", "aBC"), (raw"\d\d", "٣4"), (raw"(?<=;)x", ";x"),
    (raw"\bq", " q"), (raw"(?m)^z", "\nz"), (raw"[a-z]+@", " a@"), (raw"€|!", "€"),
]
    r = Regex(pattern)
    places = [match(r, "n"^before * piece * "é"^after).offset - before for before in 0:100 for after in (0, 1, 20)]
    println(pattern, "  ", unique(places), ' ', count(size -> occursin(r, "thré"^size), 0:30))
end

println(startswith("aab", r"a+?b"), endswith("aab\n", r"b$"), endswith("abab", r"(?:ab)+?"), chopsuffix("x12", r"\d*"))
