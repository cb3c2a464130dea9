# Characters and indices in UTF-8 text, valid or not.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(sprint(showerror, e)) end
for s in ("", "a", "plain ascii text", "aé∑😀z", "eight by∑es and é", "\xff", "a\xe2\x88b\x80\x80", "\xf0\x9f\x98", "\xc0\x80\xf8\x80")
    n = ncodeunits(s)
    report(s, length(s), lastindex(s), isascii(s), isvalid(s), textwidth(s), reverse(s), collect(s))
    report([thisind(s, i) for i in 0:n+1], [nextind(s, i) for i in 0:n], [prevind(s, i) for i in 1:n+1])
    report(first(s, 2), last(s, 2), chop(s), nextind(s, 0, 3), prevind(s, n + 1, 3), collect(eachindex(s)))
end
s = "aé∑😀z"
part = SubString(s, 2, 7)
report(part, part[3], part[1:3], typeof(part[1:3]), length(part), isascii(SubString(s, 1, 1)), s[:], s[[1, 4]], s[9:2])
report(length(s, 2, 4), get(s, 40, '?'), view(s, 2:4), codeunit(part, 1), codeunits(part)[end], Vector{UInt8}("é"))
fails(() -> s[3])
fails(() -> "é"[2])
fails(() -> s[0])
fails(() -> ""[1])
fails(() -> s[2:20])
fails(() -> first(s, -1))
fails(() -> nextind(s, 12))
a, b, others... = "héllo"
report(a, b, others)
words = ["", "a", "ab", "abcdefgh", "abcdefghi", "abcdefgi", "é", "\xff"]
println([cmp(x, y) for x in words, y in words])
report(SubString("xabcdefghiy", 2, 10) == "abcdefghi", "a" === "a", "ab" != "ac", "a" <= "a", max("a", "b"))
report('a' * 'é', "a" * 'b' * SubString("cd", 2) * "e", *("a"), "ab"^0, 'é'^3, repeat("abc", 5), one(String))
fails(() -> repeat("a", -1))
bytes = [0x68, 0x69]
report(String(bytes), bytes, String(view([0x61, 0x62], 2:2)), String(['é']), convert(String, part))
report(Char(0), Char(0x7ff), Char(0x800), Char(0xffff), Char(0x10000), Char(0xd800), Int('😀'), UInt8('é'), 'é' % UInt8)
report('z' - 'a', 'a' + 1, 1 + 'a', '∑' - 1, 'a' < 'é', isvalid('\ud800'), isvalid(Char, 0x110000), Float64('a'), ncodeunits('\0'))
fails(() -> Char(-1))
fails(() -> Char(0x200000))
fails(() -> Int('\xff'))
fails(() -> UInt8('∑'))
for test in (isletter, isdigit, isxdigit, isspace, ispunct, iscntrl, isprint, isuppercase, islowercase, isnumeric)
    report(count(test, '\0':'\x7f'), count(test, '\u80':'\u24f'), test('\xff'))
end
names = [Symbol("name", i) for i in 1:1000]
report(Symbol("abc") === :abc, names[700] === Symbol("name700"), allunique(names), String(:é), cmp(:b, :a), Symbol(1, 'x'))
println([Symbol(name) for name in split("+ == => : .+ != ≤ a! 1a a.b true end @a α₁ x′")], Symbol("") == Symbol(""))
fails(() -> Symbol("a\0"))
