struct Unit end
struct P x; y end
struct Wide a; b; c; d; e end
values = [
    Unit(), P(1, 'a'), P(1, 97), P(true, 'a'), P(1, nothing), P(1, 0.0), P(1, -0.0), P("s", 1), P(1, Unit()),
    Wide(1, 2, 3, 4, 5), Wide(1, 2, 3, 4, 6), P(1, 5.0e-324), P(1, 1.0), P(1, 1), P(1, div(0.0, 0)),
]
copies = [
    Unit(), P(1, 'a'), P(1, 97), P(true, 'a'), P(1, nothing), P(1, 0.0), P(1, -0.0), P("s", 1), P(1, Unit()),
    Wide(1, 2, 3, 4, 5), Wide(1, 2, 3, 4, 6), P(1, 5.0e-324), P(1, 1.0), P(1, 1), P(1, div(0.0, 0)),
]
for i = 0:14
    for j = 0:14 assert (values[i] == copies[j]) == (i == j) end
end
println(P(1, 2) == P(1, 2), " ", P(1, [2]) == P(1, [2]), " ", P(div(0.0, 0), 1) == P(div(0.0, 0), 1))
