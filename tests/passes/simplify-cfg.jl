n = input_int()
if 1 < 2 println(n) end
if n > 0 else end
