# Builds doubly linked lists by setting the fields of each new node.
mutable struct Node
    value::Int
    before::Union{Node,Nothing}
    first::Union{Node,Nothing}
end

function list(count)
    first = last = Node(0, nothing, nothing)
    for value in 1:count
        node = Node(value, nothing, nothing)
        node.before = last
        node.first = first
        last = node
    end
    return last
end

function main(n)
    println(sum(list(2000 + round % 7).before.value + list(3).first.value for round in 1:n))
end

main(parse(Int, readline()))
