# An operand keeps the value it had when it was evaluated, and loop headers assign in the scope around.
function operands()
    x = 1
    sum = x + 1 + (x = 5) + x
    x += (x = 7)
    println(sum, " $x $(x = 2) $x")
end
operands()

function headers()
    for i = (low = 1):(high = 2)
        for i = i:3
            print(i)
        end
    end
    k = 0
    while (seen = k) < 2
        k += 1
    end
    println(" ", low, high, seen)
end
headers()
