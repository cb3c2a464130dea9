# Distinct elements, arrays as sets, and replacing elements. Elements are compared by `isequal`.

"The type for a set of the elements: their own where it is declared or inferred."
function member_type(itr)
    R = inferred_eltype(itr)
    type_is_concrete(R) && return R
    return IteratorEltype(itr) isa HasEltype ? eltype(itr) : Any
end

"A predicate that is true the first time that it meets each value of `f` on the elements of `itr`."
function first_meetings(f, itr)
    seen = Set{member_type(Generator(f, itr))}()
    return x -> is_added!(seen, f(x))
end

function is_added!(seen, x)
    before = length(seen)
    push!(seen, x)
    return length(seen) > before
end

"The first of the elements that are equal, or that give equal results of `f`; with `dims`, of the equal slices."
unique(itr) = unique(identity, itr)
unique(f, itr) = collect(Filter(first_meetings(f, itr), itr))
unique(r::AbstractRange) = allunique(r) ? r : r[1:1]
function unique(a::AbstractArray; dims = :)
    dims isa Colon && return unique(identity, a)
    whole = map(n -> collect(1:n), size(a))
    at(indices) = a[ntuple(d -> d == dims ? indices : whole[d], Val(ndims(a)))...]
    return at(unique(i -> at([i]), 1:size(a, dims)))
end

"Removes the elements that `unique` leaves out."
function unique!(a::AbstractVector)
    is_quick_to_scan(a) || return unique!(identity, a)
    count = 0
    for x in a
        a[count+1] = x
        count += !is_among_first(x, a, count)
    end
    return resize!(a, count)
end

"Whether searching the elements one by one beats making a set of them."
is_quick_to_scan(itr) = itr isa Array && eltype(itr) <: Union{WordInteger,Char,Symbol} && length(itr) <= 32

function is_among_first(x, items, count::Int)
    found = false
    for i in 1:count
        found |= isequal(unchecked(items)[i], x)
    end
    return found
end

unique!(f, a::AbstractVector) = filter!(first_meetings(f, a), a)

"Whether no two elements, or results of `f`, are equal."
allunique(itr) = allunique(identity, itr)
allunique(f, itr) = all(first_meetings(f, itr), itr)
allunique(r::AbstractRange) = !iszero(step(r)) || length(r) <= 1

"Whether all elements, or results of `f`, are equal."
allequal(f, itr) = allequal(Generator(f, itr))
function allequal(itr)
    next = iterate(itr)
    next === nothing && return true
    model = next[1]
    return all(x -> isequal(model, x), Iterators.rest(itr, next[2]))
end

promoted_eltype(itrs) = fold_tuple((T, itr) -> promote_type(T, eltype(itr)), Union{}, itrs)

"The distinct elements of all the collections, in order."
union(itr, others...) = union!(new_vector(promoted_eltype((itr, others...)), 0), itr, others...)
union!(a::AbstractVector, others...) = unique!(fold_tuple(append!, a, others))

"The distinct elements of `itr` that all the others have."
intersect(itr, others...) = intersect!(append!(new_vector(promoted_eltype((itr, others...)), 0), itr), others...)
intersect!(a::AbstractVector, others...) = fold_tuple((v, itr) -> keep_members!(v, itr, true), unique!(a), others)

"The distinct elements of `itr` that none of the others has."
setdiff(itr, others...) = setdiff!(append!(new_vector(eltype(itr), 0), itr), others...)
setdiff!(a::AbstractVector, others...) = fold_tuple((v, itr) -> keep_members!(v, itr, false), unique!(a), others)

"Keeps the elements that are in `itr`, or those that are not."
function keep_members!(a, itr, is_member::Bool)
    is_quick_to_scan(itr) && return filter!(x -> is_among_first(x, itr, length(itr)) == is_member, a)
    members = members_of(itr)
    return filter!(x -> (x in members) == is_member, a)
end

members_of(itr) = itr isa AbstractSet ? itr : fold(push!, Set{member_type(itr)}(), itr)

"The distinct elements that an odd number of the collections have."
symdiff(itr, others...) = symdiff!(append!(new_vector(promoted_eltype((itr, others...)), 0), itr), others...)
function symdiff!(a::AbstractVector, others...)
    odd = fold_tuple((set, itr) -> symdiff!(set, members_of(itr)), members_of(a), others)
    return filter!(in(odd), union!(a, others...))
end

"A copy in which each `old => new` is applied, or each element is replaced by `f` of it, at most `count` times."
function replace(a::AbstractArray, changes::Pair...; count = nothing)
    T = fold_tuple((S, change) -> promote_type(S, typeof(change.second)), eltype(a), changes)
    # With no limit, replacing a singleton such as `missing` takes its type out of the union.
    R = count === nothing ? fold_tuple(without_replaced, T, changes) : T
    return replace_into!(x -> replacement(x, changes), similar(a, R), a, count)
end
replace(f::Union{Function,Type}, a::AbstractArray; count = nothing) = replace_into!(f, similar(a), a, count)
replace(items::Tuple, changes::Pair...; count = nothing) = map(limited(x -> replacement(x, changes), count), items)
replace(f::Union{Function,Type}, items::Tuple; count = nothing) = map(limited(f, count), items)

"`replace` in place."
replace!(a::AbstractArray, changes::Pair...; count = nothing) = replace_into!(x -> replacement(x, changes), a, a, count)
replace!(f::Union{Function,Type}, a::AbstractArray; count = nothing) = replace_into!(f, a, a, count)

function without_replaced(::Type{T}, change) where {T}
    Old = typeof(change.first)
    Old <: Union{Nothing,Missing} && !(change.second isa Old) || return T
    return fold_tuple((S, M) -> M === Old ? S : Union{S,M}, Union{}, union_members(T))
end

replacement(x, ::Tuple{}) = x
replacement(x, changes::Tuple) = isequal(changes[1].first, x) ? changes[1].second : replacement(x, tail(changes))
function replacement(x, changes::VarTuple)
    i = findfirst(change -> isequal(change.first, x), changes.items)
    return i === nothing ? x : changes[i].second
end

replace_into!(f, result, a, count) = map!(limited(f, count), result, a)

"`f` until it has changed `count` values, and then the identity."
limited(f, ::Nothing) = f
function limited(f, count::Integer)
    check(count >= 0, throw_domain_error, count, "`count` must not be negative")
    left = Ref(Int(count))
    return function (x)
        left[] == 0 && return x
        y = f(x)
        y === x || (left[] -= 1)
        return y
    end
end
