const SIZE = 200
const RATE = 0.2

make_plate() = [zeros(SIZE) for _ = 1:SIZE]

const temperature = make_plate()
const change = make_plate()

function reset()
    for y = 1:SIZE
        for x = 1:SIZE
            temperature[y][x] = y == 1 ? 100.0 : 20.0
        end
    end
end

function diffuse()
    for y = 2:(SIZE - 1)
        for x = 2:(SIZE - 1)
            around = temperature[y - 1][x] + temperature[y + 1][x] + temperature[y][x - 1] + temperature[y][x + 1]
            change[y][x] = RATE * (around - 4.0 * temperature[y][x])
        end
    end
    for y = 2:(SIZE - 1)
        for x = 2:(SIZE - 1)
            temperature[y][x] += change[y][x]
        end
    end
end

function average()
    total = 0.0
    for y = 1:SIZE
        for x = 1:SIZE
            total += temperature[y][x]
        end
    end
    return total / (SIZE * SIZE)
end

function main(n)
    reset()
    for time = 1:n
        diffuse()
        if time % 500 == 0
            println(time, ": ", trunc(Int, average() * 1000000.0), " millionths of a degree")
        end
    end
end

main(parse(Int, readline()))
