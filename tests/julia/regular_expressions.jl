# The corners in which PCRE's syntax and meaning differ from other engines', and Unicode text.
using Unicode
report(xs...) = println(join(map(repr, xs), " | "))
found(r, s) = [m.match for m in eachmatch(r, s)]

report(found(r"\d$", "1\n2\n"), found(r"^.*$"m, "a\n\nb\n"), found(r"a\Z", "a\n\n"), found(r"|a", "aa"), found(r"\b", "é b"))
report(found(r"[]a-c-]+", "x]b-y"), found(r"[[a&&~]+", "[a&~b"), found(r"[^\W\d]+", "é1_x"), found(r"\h+\v", "a \t\n"), found(r"[[:punct:]]", "a+«×"))
report(found(r"a{,2}b{x}", "aaab{x}"), found(r"\Q.*\E+\<", ".**<"), found(r"a++a|b", "aab"), found(r"(?>a|ab)c", "abc ac"), found(r"\x41\u00e9\e", "Aé\e"))
report(found(r"(?i)é(?-i:b)", "Éb ÉB"), found(r"a\ b [ ]c # d"x, "a b c"), found(r"(?s:.).", "\nx\n\n"), found(r"\w+"a, "señor"), found(r"a\Kb", "ab"))
report(found(r"(?<q>['\"])(\w)\2\k<q>", "'aa' \"bb'"), found(r"(?<=a|bc)d", "ad bcd cd"), found(r"\P{L}\pL", "1é"), found(r".", "a\xffb"))
report(match(r"(a)|(?<two>b)", "b"), keys(match(r"(a)(?<n>b)", "ab")), match(r"\w", SubString("ab cd", 3)).offset, match(r"^b", "ab", 2))
report(endswith("abab", r"ab|b"), startswith("ab", r"b"), chopprefix("aab", r"a+"), chopsuffix("abb", r"b+"), findnext(r"é+", "aéé", 2))
report(r"a\"b\\\\"im, r"a"i * "." * r"b", r"ab"^2, r"a" == Regex("a"), occursin.(r"\d", ["1", "a"]), s"\1")
report(replace("ab", r"(x)?(b)" => s"<\1|\g<2>\t\\>"), replace("ab", "a" => s"\0\0"), replace("aXb", r"[a-z]" => uppercase), split("abc", r""))
for text in ("(a", "a)", "[a", "a\\", "*a", "[b-a]")
    println(try Regex(text) catch e; typeof(e) end)
end
println(try replace("a", r"a" => s"\1") catch e; typeof(e) end)
println(count(i -> occursin(Regex("^$i\$"), "700"), 1:1200))

report(collect(graphemes("e\u0301👩‍🔬\r\n")), length(graphemes("🇫🇷🇩🇪")), Unicode.normalize("e\u0301ﬁ", :NFKC), Unicode.normalize("Été", stripmark = true))
report(uppercase("ßǆᾀ"), lowercase("İẞ"), titlecase('ǆ'), textwidth.(['\u00ad', '語', '\u0301', '\u200b', '\U2fffd']))
