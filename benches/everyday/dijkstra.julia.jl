# The fields have types, as a Julia programmer who cares for speed would give them.
struct Edge
    target::Int
    weight::Int
    next::Union{Edge,Nothing}
end

struct Entry
    distance::Int
    node::Int
end

mutable struct Heap
    entries::Vector{Entry}
    size::Int
end

function push(heap, entry)
    heap.size += 1
    i = heap.size
    while i > 1 && heap.entries[div(i, 2)].distance > entry.distance
        heap.entries[i] = heap.entries[div(i, 2)]
        i = div(i, 2)
    end
    heap.entries[i] = entry
end

function pop(heap)
    top = heap.entries[1]
    last = heap.entries[heap.size]
    heap.size -= 1
    i = 1
    while 2i <= heap.size
        child = 2i
        if child < heap.size && heap.entries[child + 1].distance < heap.entries[child].distance
            child += 1
        end
        heap.entries[child].distance < last.distance || break
        heap.entries[i] = heap.entries[child]
        i = child
    end
    heap.entries[i] = last
    return top
end

function random_graph(nodes, degree)
    edges = Vector{Edge}(undef, nodes)
    seed = 42
    for node = 1:nodes
        edges[node] = Edge(node % nodes + 1, 1000, nothing)
        for k = 2:degree
            seed = (seed * 48271) % 2147483647
            edges[node] = Edge(seed % nodes + 1, 1 + div(seed, nodes) % 100, edges[node])
        end
    end
    return edges
end

function shortest_paths(edges, degree, source)
    distances = fill(1000000000, length(edges))
    heap = Heap(Vector{Entry}(undef, length(edges) * degree + 1), 0)
    distances[source] = 0
    push(heap, Entry(0, source))
    while heap.size > 0
        entry = pop(heap)
        if entry.distance == distances[entry.node]
            edge = edges[entry.node]
            while edge !== nothing
                through = entry.distance + edge.weight
                if through < distances[edge.target]
                    distances[edge.target] = through
                    push(heap, Entry(through, edge.target))
                end
                edge = edge.next
            end
        end
    end
    return distances
end

function main(n)
    nodes = 10000
    edges = random_graph(nodes, 6)
    total = 0
    farthest = 0
    for source = 0:(n - 1)
        for distance in shortest_paths(edges, 6, source % nodes + 1)
            total += distance
            farthest = max(farthest, distance)
        end
    end
    println("total ", total, " farthest ", farthest)
end

main(parse(Int, readline()))
