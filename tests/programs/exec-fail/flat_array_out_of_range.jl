# BoundsError
struct Pair a; b end
pairs = newarray(3, Pair(1, 2))
for i = 1:4 println(pairs[i].b) end
