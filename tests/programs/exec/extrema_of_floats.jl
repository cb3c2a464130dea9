function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
nan = div(0.0, opaque(0))
zero = opaque(0.0)
println(min(nan, 1), " ", max(1, nan), " ", min(zero, -zero), " ", max(-zero, zero), " ", min(3, 1.5, 2), " ", max(4))
println(abs(opaque(-9223372036854775808)), " ", log(2, 8), " ", atan(0, -1), " ", 5.5 % -2, " ", (-2.0)^nan, " ", (-2)^3.0)
