# Finding elements and their indices.

"The index of the first element that is true, or makes `f` true; else `nothing`."
findfirst(itr) = findfirst(identity, itr)
function findfirst(f::Function, itr)
    for (key, x) in pairs(itr)
        f(x) && return key
    end
    return nothing
end
findfirst(f::Function, a::AbstractArray) = key_at(a, next_position(f, a, 1))
findfirst(f::Function, items::Tuple) = next_position(f, items, 1)

"The index of the last element that is true, or makes `f` true; else `nothing`."
findlast(itr) = findlast(identity, itr)
function findlast(f::Function, itr)
    for key in Iterators.reverse(keys(itr))
        f(itr[key]) && return key
    end
    return nothing
end
findlast(f::Function, a::AbstractArray) = key_at(a, previous_position(f, a, int_length(a)))
findlast(f::Function, items::Tuple) = previous_position(f, items, length(items))

"As `findfirst`, from the index `start` on."
findnext(a::Union{AbstractArray,Tuple}, start) = findnext(identity, a, start)
findnext(f::Function, a::Union{AbstractArray,Tuple}, start::Integer) = next_position(f, a, Int(start))
function findnext(f::Function, a::AbstractArray, start::CartesianIndex)
    return key_at(a, next_position(f, a, linear_index(size(a), start.I)))
end

"As `findlast`, from the index `start` back."
findprev(a::Union{AbstractArray,Tuple}, start) = findprev(identity, a, start)
findprev(f::Function, a::Union{AbstractArray,Tuple}, start::Integer) = previous_position(f, a, Int(start))
function findprev(f::Function, a::AbstractArray, start::CartesianIndex)
    return key_at(a, previous_position(f, a, linear_index(size(a), start.I)))
end

const ByteSequence = AbstractVector{<:Union{Int8,UInt8}}

# A sequence of bytes is found as a range of indices.
findfirst(pattern::ByteSequence, a::ByteSequence) = findnext(pattern, a, 1)
findlast(pattern::ByteSequence, a::ByteSequence) = findprev(pattern, a, length(a))
function findnext(pattern::ByteSequence, a::ByteSequence, start::Integer)
    check(1 <= start <= length(a) + 1, throw_bad_place, a, start)
    return first_occurrence(pattern, a, start:length(a)-length(pattern)+1)
end
function findprev(pattern::ByteSequence, a::ByteSequence, stop::Integer)
    check(stop >= 0, throw_bad_place, a, stop)
    isempty(pattern) && unsupported("searching backwards for no bytes")
    length(pattern) == 1 && stop > length(a) && unsupported("searching for one byte from past the end")
    return first_occurrence(pattern, a, min(stop, length(a))-length(pattern)+1:-1:1)
end

function first_occurrence(pattern, a, starts)
    for start in starts
        span = start:start+length(pattern)-1
        view(a, span) == pattern && return span
    end
    return nothing
end

@inline function next_position(f, a, start::Int)
    for i in start:int_length(a)
        f(a[i]) && return i
    end
    return nothing
end

@inline function previous_position(f, a, i::Int)
    while i >= 1
        f(a[i]) && return i
        i -= 1
    end
    return nothing
end

"The key of the element at a linear position."
key_at(a, i) = i === nothing || a isa AbstractVector ? i : CartesianIndex(subscripts(size(a), i))

"The indices of all elements that are true, or make `f` true."
findall(itr) = itr isa AbstractArray{<:Number} ? [key for (key, x) in pairs(itr) if x] : findall(identity, itr)
findall(mask::AbstractVector{Bool}) = true_positions(mask)
function findall(mask::AbstractArray{Bool})
    total = count(mask)
    is_sparse(mask, total) && return keytype(mask)[key_at(mask, i) for i in sparse_positions(mask, total)]
    places = new_vector(keytype(mask), total + 1)
    target = unchecked(places)
    source = unchecked(mask)
    found = 0
    for (i, at) in enumerate(CartesianIndices(mask))
        # Storing every index saves a branch that is hard to predict.
        target[found+1] = at
        found += Int(source[i])
    end
    return end_at!(places, found)
end
function findall(f::Function, itr)
    itr isa AbstractDict && type_is_concrete(keytype(itr)) && return keytype(itr)[key for (key, x) in itr if f(x)]
    return [key for (key, x) in pairs(itr) if f(x)]
end
findall(f::Function, s::AbstractString) = Int[i for (i, c) in pairs(s) if f(c)]
function findall(f::Function, t::Tuple)
    is_wanted = searching_test(f)
    return Int[i for i in eachindex(t) if is_wanted(t[i])]
end
findall(f::Function, a::AbstractArray{T,0}) where {T} = findall(f, vec(a))
function findall(f::Function, a::AbstractArray)
    is_wanted = searching_test(f)
    return findall(collect(Bool, is_wanted(x)::Bool for x in a))
end

"For `findall(in(items), a)`, Julia makes a set of the items."
searching_test(f) = f isa Fix2{typeof(in)} && applicable(iterate, f.x) ? membership(f.x) : f

"For each element of `a`, the first index at which `b` has it, or `nothing`."
function indexin(a, b::AbstractArray)
    places = Dict{eltype(b),keytype(b)}()
    for (key, x) in zip(keys(b), b)
        get!(places, x, key)
    end
    return collect(Union{Nothing,keytype(b)}, get(places, x, nothing) for x in a)
end

keyed(itr) = pairs(itr)
keyed(items::Tuple) = enumerate(items)
keyed(a::AbstractArray) = a isa AbstractVector ? enumerate(a) : zip(keys(a), a)

"The first `(value, key)` that no later one beats."
function best_of(beats, candidates)
    best = fold(NoInit(), candidates) do sofar, next
        sofar isa NoInit && return next
        # A plain comparison spares most floats the care that NaN and -0.0 need.
        is_plain = sofar[1] isa IEEEFloat && next[1] isa IEEEFloat
        is_plain && (beats === isless ? next[1] < sofar[1] : sofar[1] < next[1]) && return sofar
        beats(sofar[1], next[1]) ? next : sofar
    end
    return best isa NoInit ? throw_empty_reduction() : best
end

find_best(beats, f, itr, ::Colon) = best_of(beats, (f(entry[2]), entry[1]) for entry in keyed(itr))
function find_best(beats, f, a::Array, ::Colon)
    best, i = best_of(beats, (f(x), i) for (i, x) in enumerate(a))
    return (best, key_at(a, i))
end
function find_best(beats, f, a::AbstractArray, dims::Union{Integer,Tuple,AbstractVector})
    # Julia tries `f` twice on the first element, which shows if it has effects.
    isempty(a) || (f(first(a)); f(first(a)))
    candidates = [(f(x), key) for (key, x) in zip(keys(a), a)]
    best = reduction(identity, (sofar, next) -> beats(sofar[1], next[1]) ? next : sofar, candidates, NoInit(), dims)
    return (f === identity ? collect(eltype(a), Generator(first, best)) : map(first, best), map(last, best))
end

"The largest element, or result of `f`, and its first index."
findmax(itr; dims = :) = find_best(isless, identity, itr, dims)
findmax(f, itr; dims = :) = find_best(isless, f, itr, dims)

"The smallest element, or result of `f`, and its first index."
findmin(itr; dims = :) = find_best(isgreater, identity, itr, dims)
findmin(f, itr; dims = :) = find_best(isgreater, f, itr, dims)

"The index of the largest element; or, given `f`, the element that makes it largest."
argmax(itr; dims = :) = find_best(isless, identity, itr, dims)[2]
argmax(r::AbstractRange{<:Real}) = (require_elements(r); step(r) > 0 ? lastindex(r) : 1)
argmax(f, itr) = best_of(isless, (f(x), x) for x in itr)[2]

"The index of the smallest element; or, given `f`, the element that makes it smallest."
argmin(itr; dims = :) = find_best(isgreater, identity, itr, dims)[2]
argmin(r::AbstractRange{<:Real}) = (require_elements(r); step(r) > 0 ? one(lastindex(r)) : lastindex(r))
argmin(f, itr) = best_of(isgreater, (f(x), x) for x in itr)[2]

"`findmax` over the dimensions in which `values` has length 1, into `values` and `places`."
findmax!(values::AbstractArray, places::AbstractArray, a::AbstractArray) = find_best!(isless, values, places, a)
findmin!(values::AbstractArray, places::AbstractArray, a::AbstractArray) = find_best!(isgreater, values, places, a)

function find_best!(beats, values, places, a)
    isempty(a) || fill!(values, first(a))
    fill!(places, zero(keytype(a)))
    (isempty(values) || isempty(a)) && return (values, places)
    best, keys = find_best(beats, identity, a, filter(d -> size(values, d) == 1, 1:ndims(a)))
    is_fitting = all(d -> size(values, d) == size(best, d) == size(places, d), 1:max(ndims(values), ndims(a)))
    check(is_fitting, throw_dimension_mismatch, roughly("reduction into arrays of another size"))
    return (copyto!(values, best), copyto!(places, keys))
end
