# Grids, queues and a heap: digs a random cave system, then finds its shortest and its cheapest path.

include("matrix.jl")
include("random.jl")
include("strings.jl")
include("vector.jl")

WALL = '#'
FLOOR = ' '
MUD = '~'

"""A step into mud costs this much, and any other step 1."""
function mud_cost() 9 end

struct Point
    row::Int64
    column::Int64
end

STEPS = [Point(-1, 0), Point(0, 1), Point(1, 0), Point(0, -1)]

function moved(from::Point, step::Point, times::Int64)
    Point(from.row + times * step.row, from.column + times * step.column)
end

function distance(a::Point, b::Point)
    abs(a.row - b.row) + abs(a.column - b.column)
end

# Grids are arrays of rows.

function at(grid, point::Point) grid[point.row][point.column] end
function put(grid, point::Point, value) grid[point.row][point.column] = value end

function grid_like(grid, value)
    matrix::make_matrix(2, [array_length(grid), array_length(grid[0])], value)
end

function is_inside(grid, point::Point)
    0 < point.row < array_length(grid) - 1 && 0 < point.column < array_length(grid[0]) - 1
end

function random_point(grid)
    Point(random::randint(1, array_length(grid) - 1), random::randint(1, array_length(grid[0]) - 1))
end

# Digging.

"""A maze with one path between any two rooms, dug depth first. Rooms have odd coordinates."""
function dig(rows::Int64, columns::Int64)
    maze = matrix::make_matrix(2, [2rows + 1, 2columns + 1], WALL)
    trail = vector::from_array([Point(1, 1)])
    put(maze, Point(1, 1), FLOOR)
    while !vector::is_empty(trail)
        here = vector::get(trail, -1)
        step = step_into_rock(maze, here)
        if step == nothing
            vector::pop(trail)
        else
            put(maze, moved(here, step, 1), FLOOR)
            put(maze, moved(here, step, 2), FLOOR)
            vector::push(trail, moved(here, step, 2))
        end
    end
    return maze
end

"""A random step toward a room that is not yet dug, or `nothing`."""
function step_into_rock(maze, here::Point)
    steps = random::shuffle(STEPS @ [])
    for i = 0:3
        room = moved(here, steps[i], 2)
        is_inside(maze, room) && at(maze, room) == WALL && return steps[i]
    end
end

"""Tries `count` random places, and turns those that hold `old` into `new`."""
function scatter(maze, count::Int64, old::Char, new::Char)
    for _ = 1:count
        point = random_point(maze)
        at(maze, point) == old && put(maze, point, new)
    end
end

# A binary heap of places to visit, the most promising first.

struct Visit
    estimate::Int64
    place::Point
end

function enqueue(heap, visit::Visit)
    vector::push(heap, visit)
    child = vector::len(heap) - 1
    while child > 0 && vector::get(heap, (child - 1) >> 1).estimate > visit.estimate
        vector::set(heap, child, vector::get(heap, (child - 1) >> 1))
        child = (child - 1) >> 1
    end
    vector::set(heap, child, visit)
end

function dequeue(heap)::Visit
    first = vector::get(heap, 0)
    last = vector::pop(heap)
    vector::is_empty(heap) || sink(heap, 0, last)
    return first
end

function sink(heap, parent::Int64, visit::Visit)
    child = 2parent + 1
    size = vector::len(heap)
    if child + 1 < size && vector::get(heap, child + 1).estimate < vector::get(heap, child).estimate
        child += 1
    end
    if child < size && vector::get(heap, child).estimate < visit.estimate
        vector::set(heap, parent, vector::get(heap, child))
        sink(heap, child, visit)
    else
        vector::set(heap, parent, visit)
    end
end

# Searching.

function cost(ground::Char)
    if ground == MUD mud_cost() else 1 end
end

"""The points from `start` to `goal`, given the point from which each was reached."""
function trace_back(came_from, start::Point, goal::Point)
    path = vector::from_array([goal])
    while vector::get(path, -1) != start
        vector::push(path, at(came_from, vector::get(path, -1)))
    end
    return vector::to_array(path)
end

"""The path with the fewest steps, by breadth-first search."""
function shortest_path(maze, start::Point, goal::Point)
    came_from = grid_like(maze, nothing)
    put(came_from, start, start)
    queue = vector::from_array([start])
    next = 0
    while at(came_from, goal) == nothing
        here = vector::get(queue, next)
        next += 1
        for i = 0:3
            there = moved(here, STEPS[i], 1)
            if at(maze, there) != WALL && at(came_from, there) == nothing
                put(came_from, there, here)
                vector::push(queue, there)
            end
        end
    end
    return trace_back(came_from, start, goal)
end

"""The path of least cost, by A* search."""
function cheapest_path(maze, start::Point, goal::Point)
    came_from = grid_like(maze, start)
    best = grid_like(maze, 1 << 62)
    put(best, start, 0)
    heap = vector::empty_like(Visit(0, start))
    here = start
    while here != goal
        for i = 0:3
            there = moved(here, STEPS[i], 1)
            spent = at(best, here) + cost(at(maze, there))
            if at(maze, there) != WALL && spent < at(best, there)
                put(best, there, spent)
                put(came_from, there, here)
                enqueue(heap, Visit(spent + distance(there, goal), there))
            end
        end
        here = dequeue(heap).place
    end
    return trace_back(came_from, start, goal)
end

# Drawing. A row of characters is a string, so it prints as it is.

function report(title::String, maze, path)
    picture = newarray(array_length(maze), "")
    for row = 0:(array_length(maze) - 1)
        picture[row] = string(maze[row])
    end
    total = 0
    steps = array_length(path) - 1
    for i = 0:(steps - 1)
        ground = at(maze, path[i])
        total += cost(ground)
        put(picture, path[i], if ground == MUD '*' else '.' end)
    end
    put(picture, path[-1], 'S')
    put(picture, path[0], 'G')
    println("$title: $steps steps, costing $total")
    println(strings::join(picture, '\n'))
end

function main()
    rows = input_int()
    columns = input_int()
    random::init_seed()
    maze = dig(rows, columns)
    scatter(maze, div(rows * columns, 2), WALL, FLOOR)
    scatter(maze, div(rows * columns, 2), FLOOR, MUD)
    start = Point(1, 1)
    goal = Point(2rows - 1, 2columns - 1)
    report("Shortest", maze, shortest_path(maze, start, goal))
    report("Cheapest", maze, cheapest_path(maze, start, goal))
end

main()
