# The entropy of each row of a table, n times over.
function entropies(P)
    [-sum(p * log(p) for p in row) for row in eachrow(P)]
end

function main(n)
    P = [(1 + (i * j) % 97) / 4000 for i in 1:1000, j in 1:200]
    t = 0.0
    for r in 1:n
        P[r, 1] *= 1.5
        t += maximum(entropies(P))
    end
    println(t)
end

main(parse(Int, readline()))
