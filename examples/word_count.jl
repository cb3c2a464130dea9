# Mutable structs, strings and input: counts the words of standard input in a search tree.

mutable struct Tree
    word::String
    count::Int64
    smaller
    larger
end

function precedes(a::String, b::String)::Bool
    for i = 0:(min(array_length(a), array_length(b)) - 1)
        a[i] != b[i] && return a[i] < b[i]
    end
    return array_length(a) < array_length(b)
end

function insert(tree::Nothing, word) Tree(word, 1, nothing, nothing) end
function insert(tree::Tree, word)
    if word == tree.word
        tree.count += 1
    elseif precedes(word, tree.word)
        tree.smaller = insert(tree.smaller, word)
    else
        tree.larger = insert(tree.larger, word)
    end
    return tree
end

function show(tree::Nothing) end
function show(tree::Tree)
    show(tree.smaller)
    println(tree.count, " ", tree.word)
    show(tree.larger)
end

function main()
    tree = nothing
    while !input_eof()
        line = input_string() @ " "
        word = ""
        for i = 0:(array_length(line) - 1)
            if line[i] != ' '
                word = word @ [line[i]]
            elseif word != ""
                tree = insert(tree, word)
                word = ""
            end
        end
    end
    show(tree)
end

main()
