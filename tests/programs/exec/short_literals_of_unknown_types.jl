function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
struct P end
function pair(a, b) [opaque(a), opaque(b)] end
println(pair(1, 2), pair(1, 2.5), pair(2.5, 1), pair(1, true), pair('a', 'b'), pair(nothing, nothing), pair(P(), P()))
println(typeof(pair(1, true)) == typeof([]), typeof(pair([1], [])) == typeof([]), typeof(pair(nothing, nothing)) == typeof([]))
println([1, 2.5, 'c'], [true, false], [nothing], [[]])
