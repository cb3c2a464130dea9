# Searching, splitting, stripping and replacing in strings.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(sprint(showerror, e)) end
s = "one é two é three, and a longer tail é"
for pattern in ("é", "one", "tail é", "", "x", "e t", 'é', 'e', 'x', isspace, !isascii)
    report(findfirst(pattern, s), findlast(pattern, s), findnext(pattern, s, 8), findprev(pattern, s, 12), findfirst(pattern, ""))
end
report(findall("", "aé"), findall("aa", "aaaa", overlap = true), findall('é', s), findall(isspace, "a b"), count("é", s), count('e', s))
report(findnext('a', "abc", 4), findnext("", "abc", 4), findprev("bc", "abc", 2), findprev("bc", "abc", 9), findfirst('b', SubString("abc", 1, 1)))
fails(() -> findnext('a', "abc", 5))
fails(() -> findnext('a', "éa", 2))
fails(() -> "a" in "abc")
report(occursin("", ""), occursin('é', s), contains("two")(s), occursin(s)("six"), 'z' in s, 1 in "1")
report(startswith("é", "\xc3"), startswith("", ""), startswith("ab", ('a', 'x')), endswith("aé", "é"), endswith("", 'a'), endswith("b")("ab"))
for text in ("", ",", "a", ",a,,é,", "a,b,c"), keepempty in (true, false)
    report(split(text, ','; keepempty), split(text, ","; limit = 2, keepempty), rsplit(text, ','; limit = 2, keepempty), split(text, ""; keepempty))
end
report(split(" a\tb\u00a0c\n"), split("a  b c", limit = 2), rsplit(" a b c ", limit = 2), rsplit("abc", ""), split("a--b-", "--"), split("a1b", isdigit))
report(collect(eachsplit("a b")), collect(eachrsplit("a.b", ".")), split("a;b c", (';', ' ')), split(SubString("xa b", 2), ' '))
report(strip(""), strip("  "), strip("\u2003é\n"), lstrip("éaé", 'é'), rstrip("éaé", ['é', 'a']), strip(ispunct, "(a)"))
fails(() -> strip("a", "a"))
report(chomp(""), chomp("\n\n"), chomp("a\r"), chop("a", head = 3), chop("éaé", tail = 2), chopprefix("éa", "é"), chopsuffix("a", "ba"))
report(replace("", "" => "x"), replace("aé", "" => "-", count = 2), replace("aaa", "aa" => 1), replace("abc", 'b' => uppercase), replace("abc", "z" => "y"))
report(replace("abc", "ab" => "1", "a" => "2", "c" => :z), replace("a b", [' ', 'b'] => '_'), replace("abab", "ab" => length, count = 1), replace("ab", "a" => "b", count = 0))
report(replace("abc", Dict("a" => "x", "c" => "z")...), replace("a1", isdigit => c -> c + 1), replace("ab"))
fails(() -> replace("a", "a" => "b", count = -1))
report(uppercase("az@[`{"), lowercase("AZ@[`{É"), titlecase("ǆa oK"), titlecase("aB c-d", strict = false, wordsep = isspace), lowercasefirst("ÉA"), uppercasefirst(""))
report(lpad("é", 3), rpad(1.5, 6, "ab"), lpad(:a, 4, "日"), lpad("", -1), rpad('x', 2), rtruncate("abcdef", 4), ltruncate("abcdef", 4))
fails(() -> lpad("a", 3, ""))
report(map(c -> 'é', "ab"), filter(isletter, "a1é"), join(1:3, ", ", " or "), join([1], ", ", " or "), join("abc", '-'), join(()))
fails(() -> map(Int, "a"))
fails(() -> ascii("aé"))
outcome(f) = try repr(f()) catch e; string(nameof(typeof(e))) end
for pattern in ("", "é", "ab", isletter, ==('a')), search in (findnext, findprev)
    println(join((outcome(() -> search(pattern, "aéab", i)) for i in 0:7), " "))
end
report(split("a-long-word-with-no-space\u2003and\x1fmore\tthan one"), map(c -> '😀', "abcdefgh"), titlecase("\u0301x e\u0301a"))
