function opaque(x)
    pool = [x, 0, 0.5, true, 'c', "s", nothing]
    pool[int(!input_eof())]
end
mutable struct Node value; next end
function total(node)
    sum = 0
    while node != nothing && node.value > 0
        sum += node.value
        node = node.next
    end
    if nothing == node return sum end
    if !(node == nothing) || error("unreachable") return node end
end
println(total(Node(1, Node(2, nothing))), " ", total(nothing), " ", total(Node(0, nothing)))
println(opaque(nothing) == nothing, " ", nothing != opaque(0), " ", print("") == opaque(nothing))
