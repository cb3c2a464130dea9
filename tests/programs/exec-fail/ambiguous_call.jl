# MethodError: f(::Int64, ::Int64) is ambiguous
function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
function hide(x) x end
function f(a::Int64, b) 1 end
function f(a, b::Int64) 2 end
println(f(hide(1), hide(0.5)), f(hide(0.5), hide(1)))
println(f(opaque(1), opaque(1)))
