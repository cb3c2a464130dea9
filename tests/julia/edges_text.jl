# Strings that are empty, not ASCII or not UTF-8.
using Unicode
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
for s in ("", " aé\n", "日本 ǆ", "a\xff\xe2\x82")
    report(length(s), sizeof(s), isempty(s), reverse(s), strip(s), rstrip(s), chomp(s), repeat(s, 2), s * 'x', lpad(s, 6), rpad(s, 6, "ab"))
    report(split(s), replace(s, 'a' => 1), occursin("é", s), contains(s, ""), startswith(s, " "), endswith(s, '\n'), findfirst('é', s))
    report(first(s, 1), last(s, 1), collect(eachindex(s)), filter(isletter, s), string(s, 1), repr(s), 'a' in s, 'a' ∈ s, 'é' ∉ s, s < "a")
    fails(() -> report(uppercase(s), lowercase(s), titlecase(s)))
    fails(() -> report(first(s), s[3]))
end
for c in ('7', 'É', '٣', '\0', '\xff')
    report(isdigit(c), isletter(c), isuppercase(c), c^2, c < 'a', Base.Unicode.category_abbrev(c))
    fails(() -> report(Int(c), c + 1))
end
report(join([], ", "), join(1:3, ", ", " & "), join(1:2, nothing), String(['a']), Char(0xe9), Symbol(""), Symbol("é", 1), raw"a\n\"", "a" isa AbstractString, parent(SubString("ab", 2)))
report(transcode(UInt16, "a😀"), transcode(String, UInt16[0x61, 0xd83d, 0xde00]), hex2bytes("0aFF"), hex2bytes(""), Base.format_bytes(1536))
fails(() -> Char(-1))
fails(() -> "a" + "b")
fails(() -> repeat("a", -1))
fails(() -> String(1))
fails(() -> hex2bytes("abc"))
report(titlecase("a\r\nb c"), Unicode.normalize("Straße ΣΑΣ", casefold = true))
report(ctruncate("abcdéfghij", 6), ctruncate("abc", 2, prefer_left = false), ctruncate("", 0))
