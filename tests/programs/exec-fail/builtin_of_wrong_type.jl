# MethodError: no method matching sqrt(::Nothing)
function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
println(sqrt(opaque(nothing)))
