# Recursion and bit operators: counts the ways to place n queens. Reads n from standard input.

"""Each mask has a bit for every column that an earlier queen attacks on this row."""
function solutions(board, columns, left, right)
    columns == board && return 1
    total = 0
    free = board & (board / (columns | left | right))
    while free != 0
        queen = free & -free
        free /= queen
        total += solutions(board, columns | queen, (left | queen) << 1, (right | queen) >> 1)
    end
    return total
end

n = input_int()
println("$n queens: $(solutions((1 << n) - 1, 0, 0, 0)) solutions")
