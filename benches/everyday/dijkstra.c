#include <stdio.h>
#include <stdlib.h>

typedef struct Edge { long target, weight; struct Edge *next; } Edge;
typedef struct { long distance, node; } Entry;
typedef struct { Entry *entries; long size; } Heap;

static void push(Heap *heap, Entry entry) {
    long i = heap->size++;
    while (i > 0 && heap->entries[(i - 1) / 2].distance > entry.distance) {
        heap->entries[i] = heap->entries[(i - 1) / 2];
        i = (i - 1) / 2;
    }
    heap->entries[i] = entry;
}

static Entry pop(Heap *heap) {
    Entry top = heap->entries[0], last = heap->entries[--heap->size];
    long i = 0;
    while (2 * i + 1 < heap->size) {
        long child = 2 * i + 1;
        if (child + 1 < heap->size && heap->entries[child + 1].distance < heap->entries[child].distance) child++;
        if (heap->entries[child].distance >= last.distance) break;
        heap->entries[i] = heap->entries[child];
        i = child;
    }
    heap->entries[i] = last;
    return top;
}

static Edge *new_edge(long target, long weight, Edge *next) {
    Edge *edge = malloc(sizeof *edge);
    *edge = (Edge){target, weight, next};
    return edge;
}

static Edge **random_graph(long nodes, long degree) {
    Edge **edges = malloc(nodes * sizeof *edges);
    long seed = 42;
    for (long node = 0; node < nodes; node++) {
        edges[node] = new_edge((node + 1) % nodes, 1000, NULL);
        for (long k = 2; k <= degree; k++) {
            seed = seed * 48271 % 2147483647;
            edges[node] = new_edge(seed % nodes, 1 + seed / nodes % 100, edges[node]);
        }
    }
    return edges;
}

static long *shortest_paths(Edge **edges, long nodes, long degree, long source) {
    long *distances = malloc(nodes * sizeof *distances);
    for (long node = 0; node < nodes; node++) distances[node] = 1000000000;
    Heap heap = {malloc((nodes * degree + 1) * sizeof(Entry)), 0};
    distances[source] = 0;
    push(&heap, (Entry){0, source});
    while (heap.size > 0) {
        Entry entry = pop(&heap);
        if (entry.distance != distances[entry.node]) continue;
        for (Edge *edge = edges[entry.node]; edge; edge = edge->next) {
            long through = entry.distance + edge->weight;
            if (through < distances[edge->target]) {
                distances[edge->target] = through;
                push(&heap, (Entry){through, edge->target});
            }
        }
    }
    free(heap.entries);
    return distances;
}

int main(void) {
    long n, nodes = 10000, total = 0, farthest = 0;
    if (scanf("%ld", &n) != 1) return 1;
    Edge **edges = random_graph(nodes, 6);
    for (long source = 0; source < n; source++) {
        long *distances = shortest_paths(edges, nodes, 6, source % nodes);
        for (long node = 0; node < nodes; node++) {
            total += distances[node];
            if (distances[node] > farthest) farthest = distances[node];
        }
        free(distances);
    }
    printf("total %ld farthest %ld\n", total, farthest);
    return 0;
}
