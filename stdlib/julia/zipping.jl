# Iterating several things in step.

"Each element with its number, from 1."
struct Enumerate{I}
    itr::I
end

enumerate(itr) = Enumerate(itr)

@inline iterate(e::Enumerate) = numbered(1, iterate(e.itr))
@inline iterate(e::Enumerate, state) = numbered(getfield(state, 1), iterate(e.itr, getfield(state, 2)))
@inline numbered(i, next) = next === nothing ? nothing : ((i, getfield(next, 1)), (i + 1, getfield(next, 2)))

# An array's state is the number itself, which leaves one counter in the loop.
@inline iterate(e::Enumerate{<:BufferArray}) = iterate(e, 1)
@inline iterate(e::Enumerate{<:BufferArray}, i) = i > length(e.itr) ? nothing : ((i, e.itr[i]), i + 1)

IteratorSize(::Type{Enumerate{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{Enumerate{I}}) where {I} = IteratorEltype(I)
eltype(::Type{Enumerate{I}}) where {I} = Tuple{Int,eltype(I)}
length(e::Enumerate) = length(e.itr)
size(e::Enumerate) = size(e.itr)
last(e::Enumerate) = (length(e.itr), last(e.itr))

"Tuples of the corresponding elements of the iterators, until one of them ends."
struct Zip{T<:Tuple}
    is::T
end

zip(itrs...) = Zip(itrs)

@inline function iterate(z::Zip, states...)
    done = isdone(z, states...)
    done === true && return nothing
    done === false && return zip_sparingly(z.is, states...)
    return states === () ? zip_start(z.is) : zip_next(z.is, states[1])
end

isdone(z::Zip) = is_any_done(z.is)
isdone(z::Zip, states) = is_any_done(z.is, states)

"Whether an iterator says that it is done, or `missing` if none can say."
is_any_done(::VarTuple, states...) = missing
@inline is_any_done(itrs::Tuple) = either_answer(isdone(itrs[1]), is_any_done(tail(itrs)))
@inline is_any_done(itrs::Tuple, states::Tuple) =
    either_answer(isdone(itrs[1], states[1]), is_any_done(tail(itrs), tail(states)))
is_any_done(::Tuple{}) = missing
is_any_done(::Tuple{}, ::Tuple) = missing
either_answer(a, b) = a === missing ? b : b === missing ? a : a | b

"Takes the steps of the iterators that are used up by them last, so that none gives up an element for nothing."
function zip_sparingly(itrs, states...)
    arguments = states === () ? map(tuple, itrs) : map(tuple, itrs, states[1])
    early = steps_until_nothing((call, _) -> isdone(call...) === missing ? iterate(call...) : (), arguments, arguments)
    early === nothing && return nothing
    steps = steps_until_nothing((call, step) -> step === () ? iterate(call...) : step, arguments, early)
    return steps === nothing ? nothing : (map(first, steps), map(last, steps))
end

steps_until_nothing(f, ::Tuple{}, ::Tuple{}) = ()
function steps_until_nothing(f, calls::Tuple, earlier::Tuple)
    step = f(calls[1], earlier[1])
    step === nothing && return nothing
    others = steps_until_nothing(f, tail(calls), tail(earlier))
    return others === nothing ? nothing : (step, others...)
end

zip_start(::Tuple{}) = ((), ())
@inline function zip_start(itrs::Tuple)
    next = iterate(itrs[1])
    return next === nothing ? nothing : joined_step(next, zip_start(tail(itrs)))
end
zip_start(itrs::VarTuple) = unzipped_steps(map(iterate, itrs.items))

zip_next(::Tuple{}, states) = ((), ())
@inline function zip_next(itrs::Tuple, states)
    next = iterate(itrs[1], states[1])
    return next === nothing ? nothing : joined_step(next, zip_next(tail(itrs), tail(states)))
end
zip_next(itrs::VarTuple, states) = unzipped_steps(map(iterate, itrs.items, states))

function unzipped_steps(steps)
    any(isnothing, steps) && return nothing
    return (to_tuple([(step::Tuple)[1] for step in steps]), [(step::Tuple)[2] for step in steps])
end

IteratorSize(::Type{Zip{T}}) where {T} =
    fold_tuple((a, I) -> zipped_size(a, IteratorSize(I)), nothing, type_parameters(T))
IteratorSize(::Type{Zip{Tuple{}}}) = IsInfinite()
IteratorSize(::Type{Zip{VarTuple{I}}}) where {I} = IteratorSize(I) isa HasShape ? HasLength() : IteratorSize(I)
function zipped_size(a, b)
    (a === nothing || a === b) && return b
    a isa HasShape && b isa HasShape && return SizeUnknown()
    return a isa SizeUnknown || b isa SizeUnknown ? SizeUnknown() : HasLength()
end

IteratorEltype(::Type{Zip{T}}) where {T} = all_have_eltypes(T)
eltype(::Type{Zip{T}}) where {T} = tuple_of_eltypes(T)

function length(z::Zip)
    IteratorSize(z) isa IsInfinite && throw_argument_error("iterator is of undefined length")
    shorter(n, itr) = IteratorSize(itr) isa IsInfinite ? n : min(n, Int(length(itr)))
    return fold_tuple(shorter, typemax(Int), reverse(z.is))
end
function size(z::Zip)
    dims = size(z.is[1])
    length(dims) == 1 && return (length(z),)
    fold_tuple((_, itr) -> check_same_shape(dims, size(itr)), nothing, z.is)
    return dims
end
last(z::Zip) = map(itr -> first(Iterators.drop(itr, length(z) - 1)), z.is)
