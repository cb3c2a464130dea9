# Regular expressions on empty matches, missing groups and odd text.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
for s in ("", "baé", "a\xffa")
    report(match(r"(a)|(é)", s), [m.match for m in eachmatch(r"a*", s)], occursin(r"^\w+$", s), replace(s, r"(a)" => s"<\1\x41\n>"))
end
report(Regex("a", "i"), s"a\1" * "b", length(s"ab"), s"a" == "a", s"a" isa AbstractString)
fails(() -> Regex("("))
fails(() -> match(r"a", 1))
fails(() -> match(r"a", "b").match)
fails(() -> replace("a", r"a" => s"\2"))
