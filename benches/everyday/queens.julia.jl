const columns = fill(false, 32)
const rising = fill(false, 64)
const falling = fill(false, 64)

function is_free(row, column, size)
    return !columns[column] && !rising[row + column] && !falling[row - column + size + 1]
end

function mark(row, column, size, taken)
    columns[column] = taken
    rising[row + column] = taken
    falling[row - column + size + 1] = taken
end

function solutions(row, size)
    if row == size
        return 1
    end
    count = 0
    for column = 1:size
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

main(parse(Int, readline()))
