function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
function f(a::Int64, b) 1 end
function f(a, b::Int64) 2 end
function f(a::Int64, b::Int64) 3 end
function g(a::Int64, b, c) 1 end
function g(a, b::Int64, c::Char) 2 end
println(f(opaque(1), opaque(1)), f(opaque(1), opaque("s")), f(opaque("s"), opaque(1)))
println(g(opaque(1), opaque(1), opaque(1)), g(opaque(0.5), opaque(1), opaque('c')))
