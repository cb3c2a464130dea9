function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
function f(c)
    if c x = "set" end
    for i = 1:2
        if i == 2 && c println(x, " ", y) end
        y = i
    end
    y = 0
end
f(true)
f(false)
function late() g end
if opaque(true) g = 5 end
println(late())
