# Carves mazes with a depth-first walk, and finds the way through each with A*.
const STEPS = [CartesianIndex(0, 1), CartesianIndex(1, 0), CartesianIndex(0, -1), CartesianIndex(-1, 0)]

function carve(side, seed)
    maze = fill('#', 2side + 1, 2side + 1)
    trail = [CartesianIndex(2, 2)]
    maze[2, 2] = ' '
    while !isempty(trail)
        here = trail[end]
        ways = filter(d -> checkbounds(Bool, maze, here + 2d) && maze[here+2d] == '#', STEPS)
        if isempty(ways)
            pop!(trail)
            continue
        end
        seed = seed * 48271 % 2147483647
        d = ways[seed%length(ways)+1]
        maze[here+d] = maze[here+2d] = ' '
        push!(trail, here + 2d)
    end
    return maze
end

distance(a, b) = sum(abs.(Tuple(a - b)))

function solve(maze)
    start, goal = CartesianIndex(2, 2), CartesianIndex(size(maze) .- 1)
    cost = Dict(start => 0)
    open = [(distance(start, goal), start)]
    while true
        _, here = splice!(open, argmin(first.(open)))
        here == goal && return cost[here]
        for d in STEPS
            next = here + d
            if maze[next] == ' ' && cost[here] + 1 < get(cost, next, typemax(Int))
                cost[next] = cost[here] + 1
                push!(open, (cost[next] + distance(next, goal), next))
            end
        end
    end
end

main(n) = println(sum(solve(carve(100, seed)) for seed in 1:n))

main(parse(Int, readline()))
