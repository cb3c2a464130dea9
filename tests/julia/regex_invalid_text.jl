# A regular expression searches each valid piece of a text by itself.
texts = ("-\xffb", "a\xffb\xff-", "-\xe2\x88b", "-\x80\x80b", "b\xff-", "-b\xff", "don\x92t pay \xa35", "caf\xe9 au\nlait\xe9\n")
patterns = (r"\b\w+\b", r"\B.", r"(?<=.)b", r"(?<!a)b", r"b(?!.)", r".+", r"\W", r"^b", r"b$", r"\w*$", r"^\w"m, r"\w$"m, r"(\w)(x)?")
for s in texts, r in patterns
    println(repr(s), " ", r, " ", findall(r, s), " ", startswith(s, r), " ", repr(match(r, SubString(s, 2))))
end
for s in texts
    println(repr((endswith(s, r"b"), chopsuffix(s, r"b"), replace(s, r"\b\w" => uppercase), split(s, r"(?=b)"))))
end
for s in ("ab\xffc", "b\xffb", "ab\n\xff", "\xff", "ab\xff\n"), r in (r"b$", r"b\z", r"b$"m, r"$", r"b\b")
    println(repr((s, r, endswith(s, r), chopsuffix(s, r))))
end
