# Literals too long to unroll, and tuples that are indexed at run time.
numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40]
mixed = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 2.5]
words = ("w1", "w2", "w3", "w4", "w5", "w6", "w7", "w8", "w9", "w10", "w11", "w12", "w13", "w14", "w15", "w16", "w17", "w18", "w19", "w20", 1)
table = Dict(1 => 'a', 2 => 'b', 3 => 'c', 4 => 'd', 5 => 'e', 6 => 'f', 7 => 'g', 8 => 'h', 9 => 'i', 10 => 'j', 11 => 'k', 12 => 'l', 13 => 'm', 14 => 'n', 15 => 'o', 16 => 'p', 17 => 'q', 18 => 'r', 19 => 's', 0 => '_')
const STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
println(sum(numbers), " ", typeof(mixed), " ", mixed[end-1:end], " ", table[19], " ", typeof(table))
for i in (1, 20, 21, 22)
    println(try words[i] catch e; typeof(e) end, " ", try STEPS[i÷5] catch e; typeof(e) end)
end

# A long tuple of many types, one of which is a tuple of unions.
let items = (missing, true, 1, 1, 1, [1], 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, extrema([1, missing]), extrema([2, missing][1:1]))
    println(items[17], items[18], map(repr, items))
end
