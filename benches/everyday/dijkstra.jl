# no annotations: shortest paths with linked adjacency lists and a binary heap of structs

struct Edge
    target
    weight
    next
end

struct Entry
    distance
    node
end

mutable struct Heap
    entries
    size
end

function push(heap, entry)
    i = heap.size
    heap.size += 1
    while i > 0 && heap.entries[div(i - 1, 2)].distance > entry.distance
        heap.entries[i] = heap.entries[div(i - 1, 2)]
        i = div(i - 1, 2)
    end
    heap.entries[i] = entry
end

function pop(heap)
    top = heap.entries[0]
    heap.size -= 1
    last = heap.entries[heap.size]
    i = 0
    sinking = true
    while sinking && 2i + 1 < heap.size
        child = 2i + 1
        if child + 1 < heap.size && heap.entries[child + 1].distance < heap.entries[child].distance
            child += 1
        end
        if heap.entries[child].distance < last.distance
            heap.entries[i] = heap.entries[child]
            i = child
        else
            sinking = false
        end
    end
    heap.entries[i] = last
    return top
end

function random_graph(nodes, degree)
    edges = newarray(nodes, nothing)
    seed = 42
    for node = 0:(nodes - 1)
        edges[node] = Edge((node + 1) % nodes, 1000, nothing)
        for k = 2:degree
            seed = (seed * 48271) % 2147483647
            edges[node] = Edge(seed % nodes, 1 + div(seed, nodes) % 100, edges[node])
        end
    end
    return edges
end

function shortest_paths(edges, degree, source)
    distances = newarray(array_length(edges), 1000000000)
    heap = Heap(newarray(array_length(edges) * degree + 1, Entry(0, 0)), 0)
    distances[source] = 0
    push(heap, Entry(0, source))
    while heap.size > 0
        entry = pop(heap)
        if entry.distance == distances[entry.node]
            edge = edges[entry.node]
            while edge != nothing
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
        distances = shortest_paths(edges, 6, source % nodes)
        for node = 0:(nodes - 1)
            total += distances[node]
            farthest = max(farthest, distances[node])
        end
    end
    println("total ", total, " farthest ", farthest)
end

main(input_int())
