# Sums floats into a variable that starts as an integer.
function squared_distance(values, centre)
    total = 0
    for value in values
        total += (value - centre)^2
    end
    return total
end

function main(n)
    values = sqrt.(1:4000)
    centre = 0.0
    for _ in 1:n
        centre = sqrt(squared_distance(values, centre) / length(values)) + 1
        centre > 50 && (centre /= 3)
    end
    println(round(centre, digits = 6))
end

main(parse(Int, readline()))
