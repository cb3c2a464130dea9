struct P x end
mutable struct M y end
m = M(1)
values = [1, 1.0, true, 'a', 97, nothing, "a", ['a'], P(1), P(1.0), m, m, M(1), [1], [1.0]]
for i = 0:14
    for j = 0:14
        assert (values[i] != values[j]) == !(values[i] == values[j])
        print(int(values[i] == values[j]))
    end
    println()
end
