# Plays Othello against itself with alpha-beta search.
const DIRECTIONS = [CartesianIndex(i, j) for i in -1:1, j in -1:1 if (i, j) != (0, 0)]

function flips(board, square, player)
    flipped = CartesianIndex{2}[]
    board[square] == 0 || return flipped
    for direction in DIRECTIONS
        line, at = CartesianIndex{2}[], square + direction
        while checkbounds(Bool, board, at) && board[at] == -player
            push!(line, at)
            at += direction
        end
        checkbounds(Bool, board, at) && board[at] == player && append!(flipped, line)
    end
    return flipped
end

moves(board, player) = [square for square in CartesianIndices(board) if !isempty(flips(board, square, player))]

function play(board, square, player)
    next = copy(board)
    next[flips(board, square, player)] .= player
    next[square] = player
    return next
end

worth(board, player) = player * (sum(board) + 10 * sum(board[[1, 8], [1, 8]]))

function search(board, player, depth, alpha = -1000, beta = 1000)
    depth == 0 && return worth(board, player), nothing
    options = moves(board, player)
    isempty(options) && return worth(board, player), nothing
    best = first(options)
    for square in options
        score = -first(search(play(board, square, player), -player, depth - 1, -beta, -alpha))
        if score > alpha
            alpha, best = score, square
        end
        alpha >= beta && break
    end
    return alpha, best
end

function main(n)
    board, player = zeros(Int8, 8, 8), 1
    board[4:5, 4:5] = [1 -1; -1 1]
    for _ in 1:24
        _, square = search(board, player, n)
        isnothing(square) || (board = play(board, square, player))
        player = -player
    end
    foreach(row -> println(join("o.x"[cell + 2] for cell in row)), eachrow(board))
end

main(parse(Int, readline()))
