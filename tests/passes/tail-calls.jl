function ping(n) if n > 0 println(n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12); pong(n - 1) end end
function pong(n) if n > 0 println(n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13); ping(n - 2) end end
ping(input_int())
pong(input_int())
