function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
n = opaque(1)
ints = [n + 0, 1, 2, 3, 4, n + 5, 6, 7, 8, 9, n + 10, 11, 12, 13, 14, n + 15, 16, 17, 18, 19]
floats = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, n * 0.5, 19]
mixed = [0, 0.5, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, "end"]
nested = [[0], [1], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11], [12], [13], [14], [15], [16], [17], [18], [19]]
println(ints, "\n", floats, "\n", mixed)
println(typeof(ints) == typeof([1]), typeof(floats) == typeof([0.5]), typeof(mixed) == typeof([]), typeof(nested) == typeof([[1]]))
