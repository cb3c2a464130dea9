# The lazy iterators that comprehensions are made of.

"The iterator `(f(x) for x in iter)`."
struct Generator{I,F}
    f::F
    iter::I
    Generator(f, iter) = new{typeof(iter),Typeof(f)}(f, iter)
end

Generator(f, a, b, others...) = Generator(splat(f), zip(a, b, others...))
Iterators.map(f, itrs...) = Generator(f, itrs...)

@inline iterate(g::Generator) = mapped(g.f, iterate(g.iter))
@inline iterate(g::Generator, state) = mapped(g.f, iterate(g.iter, state))
@inline mapped(f, next) = next === nothing ? nothing : (f(getfield(next, 1)), getfield(next, 2))

fold(step, total, g::Generator) = fold((sofar, x) -> step(sofar, g.f(x)), total, g.iter)

IteratorSize(::Type{<:Generator{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{<:Generator}) = EltypeUnknown()
length(g::Generator) = length(g.iter)
size(g::Generator) = size(g.iter)
ndims(g::Generator) = ndims(g.iter)
keys(g::Generator) = keys(g.iter)
last(g::Generator) = g.f(last(g.iter))
isempty(g::Generator) = isempty(g.iter)
isdone(g::Generator, state...) = isdone(g.iter, state...)

"The elements of `itr` for which `flt` is true."
struct Filter{F,I}
    flt::F
    itr::I
end

Iterators.filter(f, itr) = Filter(f, itr)

@inline iterate(f::Filter) = next_accepted(f, iterate(f.itr))
@inline iterate(f::Filter, state) = next_accepted(f, iterate(f.itr, state))
@inline function next_accepted(f, next)
    while next !== nothing
        f.flt(getfield(next, 1)) && return next
        next = iterate(f.itr, getfield(next, 2))
    end
    return nothing
end

fold(step, total, f::Filter) = fold((sofar, x) -> f.flt(x) ? step(sofar, x) : sofar, total, f.itr)

IteratorSize(::Type{<:Filter}) = SizeUnknown()
IteratorEltype(::Type{Filter{F,I}}) where {F,I} = IteratorEltype(I)
eltype(::Type{Filter{F,I}}) where {F,I} = eltype(I)
last(f::Filter) = first(Iterators.reverse(f))

"The elements of each element of `it`, in turn."
struct Flatten{I}
    it::I
end

flatten(itr) = Flatten(itr)
flatmap(f, itrs...) = Flatten(Generator(f, itrs...))

@inline iterate(f::Flatten) = first_of_next_part(f, iterate(f.it))
@inline function iterate(f::Flatten, state)
    outer, part, inner = state
    next = iterate(part, inner)
    next === nothing && return first_of_next_part(f, iterate(f.it, outer))
    return (next[1], (outer, part, next[2]))
end
function first_of_next_part(f, outer)
    while outer !== nothing
        part = outer[1]
        next = iterate(part)
        next === nothing || return (next[1], (outer[2], part, next[2]))
        outer = iterate(f.it, outer[2])
    end
    return nothing
end

fold(step, total, f::Flatten) = fold((sofar, part) -> fold(step, sofar, part), total, f.it)

function IteratorSize(::Type{Flatten{I}}) where {I}
    IteratorEltype(I) isa HasEltype && IteratorSize(I) isa Union{HasLength,HasShape} || return SizeUnknown()
    return has_fixed_length(eltype(I)) ? HasLength() : SizeUnknown()
end
has_fixed_length(::Type{T}) where {T} = T <: Number || (T <: Tuple && type_is_concrete(T) && !(T <: VarTuple))

function IteratorEltype(::Type{Flatten{I}}) where {I}
    IteratorEltype(I) isa HasEltype || return EltypeUnknown()
    Part = eltype(I)
    type_is_concrete(Part) && return IteratorEltype(Part)
    # Parts of one family, such as two generators, count as any collection does. Julia has no `Selection`.
    return Part === Any || (Part <: Selection && type_is_abstract(Part)) ? EltypeUnknown() : HasEltype()
end
eltype(::Type{Flatten{I}}) where {I} = eltype(eltype(I))
eltype(::Type{Flatten{NamedTuple{names,T}}}) where {names,T} = eltype(Flatten{T})
function eltype(::Type{Flatten{I}}) where {I<:Tuple}
    I <: VarTuple && return eltype(eltype(I))
    return fold_tuple((T, P) -> promote_typejoin(T, eltype(P)), Union{}, type_parameters(I))
end
last(f::Flatten) = last(last(f.it))
function length(f::Flatten)
    is_known = eltype(f.it) <: Union{Tuple,Number}
    check(is_known, throw_argument_error, "Iterates of the argument to Flatten are not known to have constant length")
    return sum(length, f.it; init = 0)
end

"Every tuple of one element from each iterator. The first varies fastest."
struct ProductIterator{T<:Tuple}
    iterators::T
end

function product(itrs...)
    itrs isa VarTuple && needs_open_world("a product of iterators whose number is known only at run time")
    return ProductIterator(itrs)
end

@inline iterate(p::ProductIterator) = with_product_state(product_start(p.iterators))
@inline iterate(p::ProductIterator, state) = with_product_state(product_next(p.iterators, state[1], state[2]))
@inline with_product_state(next) = next === nothing ? nothing : (next[1], next)

# Both give the values and the states of all the iterators, or nothing.
product_start(::Tuple{}) = ((), ())
@inline product_start(itrs::Tuple) = joined_step(iterate(itrs[1]), product_start(tail(itrs)))
product_next(::Tuple{}, values, states) = nothing
@inline function product_next(itrs::Tuple, values, states)
    next = iterate(itrs[1], states[1])
    next === nothing || return joined_step(next, (tail(values), tail(states)))
    others = product_next(tail(itrs), tail(values), tail(states))
    return others === nothing ? nothing : joined_step(iterate(itrs[1]), others)
end

"Puts the result of one `iterate` in front of the values and the states of some others."
@inline function joined_step(next, others)
    (next === nothing || others === nothing) && return nothing
    return ((next[1], others[1]...), (next[2], others[2]...))
end

"Collections that can be walked again, or out of turn, with no effect."
const Stored = Union{AbstractArray,Tuple,AbstractString,AbstractSet,AbstractDict}

fold(step, total, p::ProductIterator{<:Tuple{Stored,Stored,Vararg{Stored}}}) = fold_nested(step, total, p.iterators, ())

# One loop for each iterator, the last outermost. `later` holds the elements that the loops around have chosen.
@inline fold_nested(step, total, ::Tuple{}, later) = step(total, later)
function fold_nested(step, total, itrs::Tuple, later)
    return fold((sofar, x) -> fold_nested(step, sofar, front(itrs), (x, later...)), total, itrs[end])
end

IteratorSize(::Type{ProductIterator{T}}) where {T} = fold_tuple(product_size, HasShape{0}(), type_parameters(T))
product_size(sofar, ::Type{I}) where {I} = combined_size(sofar, IteratorSize(I))
combined_size(::HasShape{N}, ::HasLength) where {N} = HasShape{N + 1}()
combined_size(::HasShape{N}, ::HasShape{M}) where {N,M} = HasShape{N + M}()
combined_size(a, b) = a isa IsInfinite || b isa IsInfinite ? IsInfinite() : SizeUnknown()

IteratorEltype(::Type{ProductIterator{T}}) where {T} = all_have_eltypes(T)
eltype(::Type{ProductIterator{T}}) where {T} = tuple_of_eltypes(T)
function size(p::ProductIterator)
    return fold_tuple((dims, itr) -> haslength(itr) ? (dims..., shape_of(itr)...) : throw_unknown_size(), (), p.iterators)
end
length(p::ProductIterator) = fold_tuple(checked_mul, 1, size(p))
intersect(a::ProductIterator, b::ProductIterator) = ProductIterator(map(intersect, a.iterators, b.iterators))
@noinline throw_unknown_size() = throw_argument_error(roughly("Cannot compute size for object of this type"))
ndims(p::ProductIterator) = length(size(p))
last(p::ProductIterator) = map(last, p.iterators)

# The traits of an iterator that draws a tuple from a tuple of iterators of type `T`.
function all_have_eltypes(::Type{T}) where {T}
    T <: VarTuple && return EltypeUnknown()
    return fold_tuple((sofar, I) -> sofar isa HasEltype ? IteratorEltype(I) : sofar, HasEltype(), type_parameters(T))
end
tuple_of_eltypes(::Type{T}) where {T} = T <: VarTuple ? Tuple : Tuple{map(eltype, type_parameters(T))...}
