# Keeps an ordered index in a balanced tree, and sums ranges of it.
mutable struct Node{K,V}
    key::K
    value::V
    height::Int
    left::Union{Node{K,V},Nothing}
    right::Union{Node{K,V},Nothing}
end

height(node) = isnothing(node) ? 0 : node.height
lean(node) = height(node.left) - height(node.right)

function measure!(node)
    node.height = 1 + max(height(node.left), height(node.right))
    return node
end

function rotate!(node, from::Symbol, to::Symbol)
    child = getfield(node, from)
    setfield!(node, from, getfield(child, to))
    setfield!(child, to, measure!(node))
    return measure!(child)
end

function balance!(node)
    if lean(node) > 1
        lean(node.left) < 0 && (node.left = rotate!(node.left, :right, :left))
        return rotate!(node, :left, :right)
    elseif lean(node) < -1
        lean(node.right) > 0 && (node.right = rotate!(node.right, :left, :right))
        return rotate!(node, :right, :left)
    end
    return measure!(node)
end

insert(::Nothing, key, value) = Node(key, value, 1, nothing, nothing)
function insert(node::Node, key, value)
    if key < node.key
        node.left = insert(node.left, key, value)
    elseif key > node.key
        node.right = insert(node.right, key, value)
    else
        node.value += value
    end
    return balance!(node)
end

function each_between(visit, node, low, high)
    isnothing(node) && return
    low < node.key && each_between(visit, node.left, low, high)
    low <= node.key <= high && visit(node.value)
    node.key < high && each_between(visit, node.right, low, high)
    return
end

function main(n)
    root = nothing
    for i in 1:n
        root = insert(root, i * 2654435761 % 100_003, i / 8)
    end
    total = 0.0
    for low in 1:5:100_000
        each_between(value -> total += value, root, low, low + 100)
    end
    println(height(root), " ", total)
end

main(parse(Int, readline()))
