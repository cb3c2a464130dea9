# Counts the happy numbers up to n.
function next_value(k::Int)
    total = 0
    while k > 0
        d = k % 10
        total += d * d
        k ÷= 10
    end
    return total
end

function main(n)
    happy = 0
    for start in 1:n
        k = start
        while k != 1 && k != 4
            k = next_value(k)
        end
        happy += k == 1
    end
    println(happy)
end

main(parse(Int, readline()))
