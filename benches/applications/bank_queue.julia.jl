# A discrete-event simulation of a bank, with a binary heap of events of several types.
using Printf, Random

abstract type Event end

struct Arrival <: Event
    time::Float64
end

struct Departure <: Event
    time::Float64
    teller::Int
end

Base.isless(a::Event, b::Event) = a.time < b.time

function heappush!(heap, x)
    push!(heap, x)
    i = length(heap)
    while i > 1 && heap[i] < heap[i÷2]
        heap[i], heap[i÷2] = heap[i÷2], heap[i]
        i ÷= 2
    end
end

function heappop!(heap)
    heap[1], heap[end] = heap[end], heap[1]
    top, i = pop!(heap), 1
    while 2i <= length(heap)
        child = 2i < length(heap) && heap[2i+1] < heap[2i] ? 2i + 1 : 2i
        heap[child] < heap[i] || break
        heap[i], heap[child] = heap[child], heap[i]
        i = child
    end
    return top
end

@kwdef mutable struct Bank
    rng::Xoshiro = Xoshiro(7)
    events::Vector{Event} = Event[Arrival(0.0)]
    idle::Vector{Int} = collect(1:8)
    line::Vector{Float64} = Float64[]
    waits::Vector{Float64} = Float64[]
end

function serve!(bank, now, arrived, teller)
    push!(bank.waits, now - arrived)
    heappush!(bank.events, Departure(now + 2 + 11 * rand(bank.rng), teller))
end

function handle!(bank, e::Arrival)
    heappush!(bank.events, Arrival(e.time + 2 * rand(bank.rng)))
    isempty(bank.idle) ? push!(bank.line, e.time) : serve!(bank, e.time, e.time, pop!(bank.idle))
end

function handle!(bank, e::Departure)
    isempty(bank.line) ? push!(bank.idle, e.teller) : serve!(bank, e.time, popfirst!(bank.line), e.teller)
end

function main(n)
    bank = Bank()
    while length(bank.waits) < n
        handle!(bank, heappop!(bank.events))
    end
    waits = sort(bank.waits)
    @printf("median %.3f, 99%% %.3f, longest %.3f\n", waits[end÷2], waits[end*99÷100], waits[end])
end

main(parse(Int, readline()))
