# Explores the eight-puzzle breadth first, with boards as tuples in a dictionary.
const Board = NTuple{9,Int8}

function moves(board::Board)
    hole = findfirst(iszero, board)
    row, column = fldmod1(hole, 3)
    targets = [hole + step for (step, allowed) in ((-3, row > 1), (3, row < 3), (-1, column > 1), (1, column < 3)) if allowed]
    return [ntuple(i -> i == hole ? board[target] : i == target ? Int8(0) : board[i], 9) for target in targets]
end

function explore(start)
    distance = Dict(start => 0)
    queue = [start]
    while !isempty(queue)
        board = popfirst!(queue)
        for next in moves(board)
            haskey(distance, next) && continue
            distance[next] = distance[board] + 1
            push!(queue, next)
        end
    end
    return distance
end

function main(n)
    for shift in 1:n
        distance = explore(ntuple(i -> Int8((i + shift) % 9), 9))
        farthest = maximum(values(distance))
        println(length(distance), " boards, ", count(==(farthest), values(distance)), " at distance ", farthest)
    end
end

main(parse(Int, readline()))
