# Conway's Game of Life in the terminal.

include("matrix.jl")
include("random.jl")

HEIGHT = 20
WIDTH = 80

# Rows of 1 (alive) and 0. Everything beyond the edges is dead.
playground = matrix::make_matrix(2, [HEIGHT, WIDTH], 0)

"""Makes each cell of `playground` alive or dead at random."""
function initialize_playground()
    for h = 0:(HEIGHT - 1)
        for w = 0:(WIDTH - 1)
            playground[h][w] = random::randint(0, 2)
        end
    end
end

"""The number of live cells among the eight around row `h` and column `w`, both counted from 0."""
function get_neigh(h::Int64, w::Int64)::Int64
    if h < 0 || h >= HEIGHT || w < 0 || w >= WIDTH
        error("gol::get_neigh: there is no cell (", h, ", ", w, ") in ", HEIGHT, " rows of ", WIDTH)
    end
    count = -playground[h][w]
    for y = max(h - 1, 0):min(h + 1, HEIGHT - 1)
        for x = max(w - 1, 0):min(w + 1, WIDTH - 1)
            count += playground[y][x]
        end
    end
    return count
end

"""Prints `playground`, with `0` for a live cell and `.` for a dead one."""
function print_playground()
    line = newarray(WIDTH, '.')
    for h = 0:(HEIGHT - 1)
        for w = 0:(WIDTH - 1)
            line[w] = if playground[h][w] == 1 '0' else '.' end
        end
        println(line)
    end
end

"""Advances `playground` by one generation, printing nothing."""
function advance()
    next = matrix::make_matrix(2, [HEIGHT, WIDTH], 0)
    for h = 0:(HEIGHT - 1)
        for w = 0:(WIDTH - 1)
            around = get_neigh(h, w)
            next[h][w] = int(around == 3 || (around == 2 && playground[h][w] == 1))
        end
    end
    for h = 0:(HEIGHT - 1)
        for w = 0:(WIDTH - 1)
            playground[h][w] = next[h][w]
        end
    end
end

"""Advances `playground` by one generation, and prints it."""
function step()
    advance()
    print_playground()
end

"""Takes one `step` for each line of standard input."""
function run()
    while !input_eof()
        input_string()
        step()
    end
end
