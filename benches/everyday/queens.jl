# global arrays, no annotations: counting the solutions of the n-queens puzzle by backtracking

columns = newarray(32, false)
rising = newarray(64, false)
falling = newarray(64, false)

function is_free(row, column, size)
    return !columns[column] && !rising[row + column] && !falling[row - column + size]
end

function mark(row, column, size, taken)
    columns[column] = taken
    rising[row + column] = taken
    falling[row - column + size] = taken
end

function solutions(row, size)
    if row == size
        return 1
    end
    count = 0
    for column = 0:(size - 1)
        if is_free(row, column, size)
            mark(row, column, size, true)
            count += solutions(row + 1, size)
            mark(row, column, size, false)
        end
    end
    return count
end

function main(n)
    for size = 1:n
        println(size, " queens: ", solutions(0, size))
    end
end

main(input_int())
