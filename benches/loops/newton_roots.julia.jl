# Newton's method, to convergence, for the cube roots of n numbers in each of 40 rounds.
function cube_root(a)
    x = a
    steps = 0
    while true
        next = (2x + a / x^2) / 3
        steps += 1
        abs(next - x) <= 1e-14 * abs(x) && break
        x = next
    end
    return x, steps
end

function main(n)
    numbers = [1.0 + 37.5 * i for i in 1:n]
    roots = similar(numbers)
    work = 0
    for round in 1:40
        for (i, a) in enumerate(numbers)
            roots[i], steps = cube_root(a + round)
            work += steps
        end
    end
    println("steps ", work)
    println("roots ", roots[1], " ", roots[end ÷ 2], " ", roots[end])
end

main(parse(Int, readline()))
