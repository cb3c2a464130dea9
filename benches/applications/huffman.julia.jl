# Builds a Huffman code for a generated text, then encodes and decodes it.
struct Node
    weight::Int
    symbol::Union{Char,Nothing}
    left::Union{Node,Nothing}
    right::Union{Node,Nothing}
end

function tree(text)
    counts = Dict{Char,Int}()
    for c in text
        counts[c] = get(counts, c, 0) + 1
    end
    nodes = [Node(weight, c, nothing, nothing) for (c, weight) in sort(collect(counts))]
    while length(nodes) > 1
        sort!(nodes; by = node -> node.weight, rev = true)
        a, b = pop!(nodes), pop!(nodes)
        push!(nodes, Node(a.weight + b.weight, nothing, a, b))
    end
    return only(nodes)
end

function codes!(table, node, prefix = Bool[])
    if isnothing(node.symbol)
        codes!(table, node.left, [prefix; false])
        codes!(table, node.right, [prefix; true])
    else
        table[node.symbol] = prefix
    end
    return table
end

function decode(root, bits)
    out = IOBuffer()
    node = root
    for bit in bits
        node = bit ? node.right : node.left
        if node.symbol !== nothing
            print(out, node.symbol)
            node = root
        end
    end
    return String(take!(out))
end

function main(n)
    letters = collect("eeeeetttaaooiinnsshrdlucmfwypvbgkéñ ")
    text = join(letters[(i * i ÷ 7 + i ÷ 3) % length(letters)+1] for i in 1:n)
    root = tree(text)
    table = codes!(Dict{Char,Vector{Bool}}(), root)
    bits = Bool[]
    foreach(c -> append!(bits, table[c]), text)
    println(length(bits), " bits for ", sizeof(text), " bytes; intact: ", decode(root, bits) == text)
end

main(parse(Int, readline()))
