function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
function same(a, b) print(int(typeof(a) == typeof(b))) end
none = newarray(0, 1)
same([] @ none, [1]); same(none @ [], [1]); same("" @ [], "s"); same(none @ "s", "s"); same([1.5] @ none, [1.5])
same(newarray(1, opaque([])), []); same(newarray(1, [1, "a"]), [[]]); same(newarray(1, none), [[1]])
println()
words = ["a", "b"]
words[0] = opaque([])
println(words, " ", words[0] @ "x")
a = [1]
b = [] @ a
b[0] = 2
println(a, b)
