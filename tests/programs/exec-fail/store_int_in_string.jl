# MethodError: cannot store a value of type Int64 in an array of type String
function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
s = "ab"
s[0] = opaque(65)
