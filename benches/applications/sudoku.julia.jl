# Solves sudokus by backtracking on the cell with the fewest candidates, using sets and slices.
const PUZZLE = "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97.."

function candidates(grid, row, column)
    top, left = 3 * ((row - 1) ÷ 3) + 1, 3 * ((column - 1) ÷ 3) + 1
    return setdiff(1:9, grid[row, :], grid[:, column], grid[top:top+2, left:left+2])
end

function solve!(grid)
    empty = findall(iszero, grid)
    isempty(empty) && return true
    options = [candidates(grid, Tuple(cell)...) for cell in empty]
    _, best = findmin(length, options)
    for digit in options[best]
        grid[empty[best]] = digit
        solve!(grid) && return true
    end
    grid[empty[best]] = 0
    return false
end

function main(n)
    checksum = 0
    for k in 1:n÷6
        grid = permutedims(reshape([c == '.' ? 0 : mod1(c - '0' + k, 9) for c in PUZZLE], 9, 9))
        solve!(grid) || error("no solution")
        checksum += sum(grid[1, 1:3] .* [100, 10, 1])
    end
    println(checksum)
end

main(parse(Int, readline()))
