# MethodError: no method matching +(::Bool, ::Int64)
function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
println(opaque(true) + 1)
