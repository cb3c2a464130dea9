# Distinct elements, and arrays as sets. Elements are compared by `isequal`.

"The first of the elements that are equal, or that give equal results of `f`; with `dims`, of the equal slices."
function unique(itr)
    IteratorEltype(itr) isa HasEltype || type_is_concrete(inferred_eltype(itr)) || return unique(collect(itr))
    return collect(Filter(first_meetings(identity, itr), itr))
end
unique(f, itr) = collect(eltype(itr), Filter(first_meetings(f, itr), itr))
unique(r::AbstractRange) = allunique(r) ? r : r[1:1]
function unique(a::AbstractArray; dims = :)
    dims isa Colon && return unique(identity, a)
    1 <= dims <= ndims(a) || return copy(a)
    whole = map(n -> collect(1:n), size(a))
    at(indices) = a[ntuple(d -> d == dims ? indices : whole[d], Val(ndims(a)))...]
    return at(unique(i -> at([i]), 1:size(a, dims)))
end

"Removes the elements that `unique` leaves out."
function unique!(a::AbstractVector)
    is_ordered = a isa Vector{<:Union{WordInteger,Char,String}} && type_is_concrete(eltype(a))
    is_ordered && !isempty(a) && issorted(a) || return unique!(identity, a)
    # In sorted elements the repeats are neighbours.
    elements = unchecked(a)
    kept = 1
    previous = elements[1]
    for i in 2:length(a)
        element = elements[i]
        elements[kept+1] = element
        kept += Int(element != previous)
        previous = element
    end
    return resize!(a, kept)
end
unique!(f, a::AbstractVector) = length(a) < 2 ? a : filter!(first_meetings(f, a), a)

"Whether no two elements, or results of `f`, are equal."
allunique(itr) = all(first_meetings(identity, itr), itr)
allunique(f, itr) = allunique(Generator(f, itr))
function allunique(a::AbstractArray)
    length(a) > 32 && return all(first_meetings(identity, a), a)
    # For so few, comparing every pair is quicker than making a table.
    elements = unchecked(a)
    for j in 2:int_length(a), i in 1:j-1
        isequal(elements[i], elements[j]) && return false
    end
    return true
end
function allunique(g::Generator)
    is_new = first_meetings(identity, g)
    # Julia computes every element of a short one, unless it has only one.
    haslength(g) && length(g) < 32 && return length(g) < 2 || count(is_new, g) == length(g)
    return all(is_new, g)
end
allunique(r::AbstractRange) = !iszero(step(r)) || length(r) <= 1

"Whether all elements, or results of `f`, are equal."
allequal(f, itr) = allequal(Generator(f, itr))
function allequal(itr)
    haslength(itr) && length(itr) <= 1 && return true
    next = iterate(itr)
    next === nothing && return true
    model = next[1]
    return all(x -> isequal(model, x), Iterators.rest(itr, next[2]))
end

promoted_eltype(itrs) = fold_tuple((T, itr) -> promote_type(T, eltype(itr)), Union{}, itrs)

"The distinct elements of all the collections, in order."
union(itr, others...) = union!(new_vector(promoted_eltype((itr, others...)), 0), itr, others...)
union!(a::AbstractVector, others...) = unique!(fold_tuple(append!, a, others))

function narrowed(narrow!, itr, others::Tuple)
    listed() = vec(collect(promoted_eltype((itr, others...)), itr))
    kept = narrow!(listed(), others...)
    itr isa Stored && return kept
    # Julia walks `itr` again for the order, which shows if it is used up or has effects.
    return intersect!(listed(), kept)
end

"The distinct elements of `itr` that all the others have."
intersect(itr, others...) = narrowed(intersect!, itr, others)
intersect!(a::AbstractVector, others...) = fold_tuple((v, itr) -> filter!(membership(itr), v), unique!(a), others)

"The distinct elements of `itr` that none of the others has."
setdiff(itr, others...) = narrowed(setdiff!, itr, others)
setdiff!(a::AbstractVector, others...) = fold_tuple((v, itr) -> filter!(!membership(itr), v), unique!(a), others)

"The distinct elements that an odd number of the collections have."
symdiff(itr) = symdiff!(copy(itr))
symdiff(itr, others...) = symdiff!(new_vector(promoted_eltype((itr, others...)), 0), itr, others...)
function symdiff!(a::AbstractVector, others...)
    isempty(a) && isempty(others) && return a
    odd = fold_tuple((set, itr) -> symdiff!(set, Set(itr)), Set(a), others)
    return filter!(in(odd), union!(a, others...))
end
