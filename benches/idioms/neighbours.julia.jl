# Counts each cell's neighbours with two short loops.
function crowded(grid)
    found = 0
    for j in 2:size(grid, 2)-1, i in 2:size(grid, 1)-1
        around = 0
        for dj in -1:1, di in -1:1
            (di == 0 && dj == 0) && continue
            around += grid[i+di, j+dj]
        end
        found += around > 3
    end
    return found
end

function main(n)
    grid = [(i * i + 3j * i + j) % 5 % 2 for i in 1:200, j in 1:200]
    total = 0
    for round in 1:n
        grid[mod1(37round, length(grid))] ⊻= 1
        total += crowded(grid)
    end
    println(total)
end

main(parse(Int, readline()))
