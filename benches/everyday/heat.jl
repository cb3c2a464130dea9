# global arrays and constants: heat spreading through a plate, by finite differences

SIZE = 200
RATE = 0.2

function make_plate()
    plate = newarray(SIZE, newarray(SIZE, 0.0))
    for y = 0:(SIZE - 1)
        plate[y] = newarray(SIZE, 0.0)
    end
    return plate
end

temperature = make_plate()
change = make_plate()

function reset()
    for y = 0:(SIZE - 1)
        for x = 0:(SIZE - 1)
            temperature[y][x] = if y == 0 100.0 else 20.0 end
        end
    end
end

function diffuse()
    for y = 1:(SIZE - 2)
        for x = 1:(SIZE - 2)
            around = temperature[y - 1][x] + temperature[y + 1][x] + temperature[y][x - 1] + temperature[y][x + 1]
            change[y][x] = RATE * (around - 4.0 * temperature[y][x])
        end
    end
    for y = 1:(SIZE - 2)
        for x = 1:(SIZE - 2)
            temperature[y][x] += change[y][x]
        end
    end
end

function average()
    total = 0.0
    for y = 0:(SIZE - 1)
        for x = 0:(SIZE - 1)
            total += temperature[y][x]
        end
    end
    return div(total, SIZE * SIZE)
end

function main(n)
    reset()
    for time = 1:n
        diffuse()
        if time % 500 == 0
            println(time, ": ", int(average() * 1000000.0), " millionths of a degree")
        end
    end
end

main(input_int())
