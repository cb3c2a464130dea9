# TypeError: non-boolean (Nothing) used in boolean context
function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
println(opaque(nothing) && true)
