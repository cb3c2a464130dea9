function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
struct P x::Float64; y end
function P(x::Int64, y) P(x + 0.5, y) end
function P(x::String, y) P(array_length(x), y) end
function P() P(0.0, nothing) end
struct Q w::Float64 end
function Q(w) Q(-1) end
println(P(opaque(1), 'a'), P(opaque(1.0), 'b'), P(opaque("abc"), 'c'), P())
println(Q(opaque(2)), Q(opaque(2.5)), Q(opaque("s")))
