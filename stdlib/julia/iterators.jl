# The lazy iterators of the module `Iterators`.

"An iterator whose elements are some of those of an iterator of type `I`."
abstract type Selection{I} end

IteratorSize(::Type{<:Selection}) = SizeUnknown()
IteratorEltype(::Type{<:Selection{I}}) where {I} = IteratorEltype(I)
eltype(::Type{<:Selection{I}}) where {I} = eltype(I)

"The elements that follow `state`."
struct Rest{I,S} <: Selection{I}
    itr::I
    st::S
end

Iterators.rest(itr) = itr
Iterators.rest(itr, state) = Rest(itr, state)
iterate(r::Rest, state = r.st) = iterate(r.itr, state)
isdone(r::Rest, state = r.st) = isdone(r.itr, state)
IteratorSize(::Type{<:Rest{I}}) where {I} = IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()

"The first element and an iterator over the others, or `nothing`."
function peel(itr)
    next = iterate(itr)
    return next === nothing ? nothing : (next[1], Rest(itr, next[2]))
end

struct Take{I} <: Selection{I}
    xs::I
    n::Int
end

"At most the first `n` elements."
function take(itr, n::Integer)
    check(n >= 0, throw_argument_error, "Take length must be non-negative")
    return itr isa Take ? Take(itr.xs, min(Int(n), itr.n)) : Take(itr, Int(n))
end

@inline iterate(t::Take) = t.n <= 0 ? nothing : counted_down(t.n, iterate(t.xs))
@inline iterate(t::Take, state) = state[1] <= 0 ? nothing : counted_down(state[1], iterate(t.xs, state[2]))
@inline counted_down(left, next) = next === nothing ? nothing : (next[1], (left - 1, next[2]))
isdone(t::Take) = isdone(t.xs)
isdone(t::Take, state) = state[1] <= 0 || isdone(t.xs, state[2])
IteratorSize(::Type{Take{I}}) where {I} = IteratorSize(I) isa SizeUnknown ? SizeUnknown() : HasLength()
length(t::Take) = IteratorSize(t.xs) isa IsInfinite ? t.n : min(t.n, Int(length(t.xs)))

struct Drop{I} <: Selection{I}
    xs::I
    n::Int
end

"All but the first `n` elements."
function drop(itr, n::Integer)
    check(n >= 0, throw_argument_error, "Drop length must be non-negative")
    itr isa Take && return Take(drop(itr.xs, n), max(0, itr.n - Int(n)))
    return itr isa Drop ? Drop(itr.xs, Int(n) + itr.n) : Drop(itr, Int(n))
end

function iterate(d::Drop)
    next = iterate(d.xs)
    for _ in 1:d.n
        next === nothing && return nothing
        next = iterate(d.xs, next[2])
    end
    return next
end
iterate(d::Drop, state) = iterate(d.xs, state)
isdone(d::Drop, state) = isdone(d.xs, state)
IteratorSize(::Type{Drop{I}}) where {I} = IteratorSize(I) isa HasShape ? HasLength() : IteratorSize(I)
length(d::Drop) = max(Int(length(d.xs)) - d.n, 0)

struct TakeWhile{I,P} <: Selection{I}
    pred::P
    xs::I
end

"The elements before the first for which `f` is false."
takewhile(f::Function, itr) = TakeWhile(f, itr)

@inline function iterate(t::TakeWhile, state...)
    next = iterate(t.xs, state...)
    return next !== nothing && t.pred(next[1]) ? next : nothing
end

struct DropWhile{I,P} <: Selection{I}
    pred::P
    xs::I
end

"The elements from the first for which `f` is false."
dropwhile(f::Function, itr) = DropWhile(f, itr)

iterate(d::DropWhile) = iterate(Filter(x -> !d.pred(x), d.xs))
iterate(d::DropWhile, state) = iterate(d.xs, state)

struct Cycle{I} <: Selection{I}
    xs::I
end

"The elements over and over, forever or `n` times."
cycle(itr) = Cycle(itr)
cycle(itr, n::Integer) = Flatten(repeated(itr, n))

iterate(c::Cycle) = iterate(c.xs)
@inline function iterate(c::Cycle, state)
    next = iterate(c.xs, state)
    return next === nothing ? iterate(c.xs) : next
end
IteratorSize(::Type{<:Cycle}) = IsInfinite()

struct Count{T,S}
    start::T
    step::S
end

"The endless sequence `start`, `start + step`, and so on."
countfrom(start = 1) = Count(start, oneunit(start))
countfrom(start, step) = Count(start isa AbstractArray ? oftype(start + step, start) : start, step)
countfrom(start::Number, step::Number) = Count(promote(start, step)...)

iterate(c::Count, x = c.start) = (x, x + c.step)
IteratorSize(::Type{<:Count}) = IsInfinite()
eltype(::Type{<:Count{T}}) where {T} = T

struct Repeated{T}
    x::T
end

"The value `x`, forever or `n` times."
repeated(x) = Repeated(x)
repeated(x, n::Integer) = take(Repeated(x), n)

iterate(r::Repeated, state = nothing) = (r.x, nothing)
last(t::Union{Repeated,Take{<:Repeated}}) = first(t)
IteratorSize(::Type{<:Repeated}) = IsInfinite()
eltype(::Type{Repeated{T}}) where {T} = T

struct PartitionIterator{I}
    c::I
    n::Int
end

"The elements in groups of `n`, of which the last may be short."
function partition(itr, n::Integer)
    n >= 1 || throw_argument_error("cannot create partitions of length $n")
    return PartitionIterator(itr, Int(n))
end

function iterate(p::PartitionIterator{<:AbstractArray}, start::Int = 1)
    start > length(p.c) && return nothing
    stop = start + min(p.n - 1, Int(length(p.c)) - start)
    return (view(p.c, start:stop), stop + 1)
end
function iterate(p::PartitionIterator{<:AbstractString}, start::Int = 1)
    start > ncodeunits(p.c) && return nothing
    after = min(nextind(p.c, start, p.n), ncodeunits(p.c) + 1)
    return (SubString(p.c, start, prevind(p.c, after)), after)
end
iterate(p::PartitionIterator) = next_group(p, iterate(p.c))
iterate(p::PartitionIterator, state::Union{Some,Nothing}) =
    state === nothing ? nothing : next_group(p, iterate(p.c, state.value))

function next_group(p, next)
    next === nothing && return nothing
    group = new_vector(eltype(p.c), 0)
    while next !== nothing
        push!(group, next[1])
        length(group) == p.n && return (group, Some(next[2]))
        next = iterate(p.c, next[2])
    end
    return (group, nothing)
end

IteratorSize(::Type{PartitionIterator{I}}) where {I} = IteratorSize(I) isa HasShape ? HasLength() : IteratorSize(I)
length(p::PartitionIterator) = cld(Int(length(p.c)), p.n)
function eltype(::Type{PartitionIterator{I}}) where {I}
    I <: StepRange && return I
    I <: Union{AbstractArray,AbstractString} && return return_type(some_element, PartitionIterator{I}, Bool)
    return Vector{eltype(I)}
end

struct Accumulate{F,I,T}
    f::F
    itr::I
    init::T
end

"The running results of `op`."
Iterators.accumulate(op, itr; init = NoInit()) = Accumulate(op, itr, init)

iterate(a::Accumulate) = with_total(x -> first_total(a.f, a.init, x), iterate(a.itr))
iterate(a::Accumulate, state) = with_total(x -> a.f(state[1], x), iterate(a.itr, state[2]))
@inline function with_total(total_of, next)
    next === nothing && return nothing
    total = total_of(next[1])
    return (total, (total, next[2]))
end
IteratorSize(::Type{<:Accumulate{F,I}}) where {F,I} = IteratorSize(I)
IteratorEltype(::Type{<:Accumulate}) = EltypeUnknown()
length(a::Accumulate) = length(a.itr)
size(a::Accumulate) = size(a.itr)

"The elements from last to first. A type of one's own adds `iterate` for `Iterators.Reverse` of itself."
struct Iterators.Reverse{I} <: Selection{I}
    itr::I
end

const ReverseIterator = Iterators.Reverse

Iterators.reverse(itr) = ReverseIterator(itr)
Iterators.reverse(r::ReverseIterator) = r.itr
Iterators.reverse(x::Union{AbstractRange,Pair}) = reverse(x)
Iterators.reverse(x::Union{Number,AbstractChar,Repeated}) = x
Iterators.reverse(g::Generator) = Generator(g.f, Iterators.reverse(g.iter))
Iterators.reverse(f::Filter) = Filter(f.flt, Iterators.reverse(f.itr))
Iterators.reverse(f::Flatten) = Flatten(Generator(Iterators.reverse, Iterators.reverse(f.it)))
Iterators.reverse(p::ProductIterator) = ProductIterator(map(Iterators.reverse, p.iterators))
Iterators.reverse(s::SkipMissing) = SkipMissing(Iterators.reverse(s.x))
Iterators.reverse(c::Cycle) = Cycle(Iterators.reverse(c.xs))
Iterators.reverse(t::Take{<:Repeated}) = t
Iterators.reverse(e::Enumerate) = zip(length(e):-1:1, Iterators.reverse(e.itr))
Iterators.reverse(p::Pairs) = Generator(key -> key => p[key], Iterators.reverse(keys(p)))
function Iterators.reverse(z::Zip)
    is_even = all(haslength, z.is) && all(itr -> length(itr) == length(z), z.is)
    check(is_even, throw_argument_error, "Cannot reverse zipped iterators of unknown, infinite, or unequal lengths")
    return Zip(map(Iterators.reverse, z.is))
end

@inline function iterate(r::ReverseIterator{<:Union{AbstractArray,Tuple,NamedTuple}}, i = length(r.itr))
    return i < 1 ? nothing : (r.itr[i], i - 1)
end
@inline function iterate(r::ReverseIterator{<:AbstractString}, i = lastindex(r.itr))
    return i < 1 ? nothing : (r.itr[i], prevind(r.itr, i))
end
function iterate(r::ReverseIterator{<:EachStringIndex}, i = last(r.itr))
    return i < 1 ? nothing : (i, prevind(r.itr.s, i))
end
iterate(r::ReverseIterator{<:Union{Enumerate,Pairs}}, state...) = iterate(Iterators.reverse(r.itr), state...)
iterate(::ReverseIterator{<:EachLine}, state...) = unsupported("reversing this iterator")

# Anything else is indexed by its keys, from the last.
function iterate(r::ReverseIterator, state = (Iterators.reverse(eachindex(r.itr)),))
    next = iterate(state...)
    return next === nothing ? nothing : (r.itr[next[1]], (state[1], next[2]))
end
IteratorSize(::Type{ReverseIterator{I}}) where {I} = IteratorSize(I)
length(r::ReverseIterator) = length(r.itr)
size(r::ReverseIterator) = size(r.itr)
last(r::ReverseIterator) = first(r.itr)

"An iterator that goes on where it last stopped. It keeps the next element ready."
mutable struct Stateful{I,Step} <: Selection{I}
    itr::I
    # Julia declares this as a `Step`, though later steps may have other types than the first.
    next
    Stateful(itr) = new{typeof(itr),Union{Nothing,return_type(iterate, typeof(itr))}}(itr, iterate(itr))
end

isdone(s::Stateful, state...) = s.next === nothing
peek(s::Stateful, default = nothing) = (next = s.next; next === nothing ? default : next[1])
iterate(s::Stateful, state = nothing) = s.next === nothing ? nothing : (popfirst!(s), nothing)
function popfirst!(s::Stateful)
    next = s.next
    next === nothing && throw(EOFError())
    s.next = iterate(s.itr, next[2])
    return next[1]
end
function reset!(s::Stateful, itr = s.itr)
    s.itr = itr
    s.next = iterate(itr)
    return s
end
IteratorSize(::Type{<:Stateful{I}}) where {I} = IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()
