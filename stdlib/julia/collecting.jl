# `collect`, `map` and `filter`. An array of computed values takes its element type from the values themselves.
# Where inference finds one concrete type they go straight into the result; else they are staged, and then copied.

"A value that waits for its array's type. `Source` keeps the types that one computation gives apart from another's."
struct Staged{Source}
    value
    Staged{Source}(value) where {Source} = new{Source}(value)
end

convert(::Type{Staged{Source}}, value) where {Source} = Staged{Source}(value)

"The element type in which to gather values of inferred type `R` from `source`."
gathering_type(::Type{R}, source) where {R} = type_is_concrete(R) || is_optional(R) ? R : Staged{typeof(source)}

"Whether `R` is one concrete type or else `missing`, or else `nothing`. Values of those mostly turn out to need it."
function is_optional(::Type{R}) where {R}
    members = union_members(R)
    nfields(members) === 2 && (Missing <: R || Nothing <: R) || return false
    return type_is_concrete(members[1]) && type_is_concrete(members[2])
end

"The array of the gathered values, whose inferred type is `R`."
function unstaged(a::AbstractArray, ::Type{R}) where {R}
    is_optional(R) && !isempty(a) || return a
    A, B = union_members(R)
    return all(x -> x isa A, a) ? narrowed(A, a) : all(x -> x isa B, a) ? narrowed(B, a) : a
end
narrowed(::Type{T}, a) where {T} = collect(T, x::T for x in a)
function unstaged(a::Array{<:Staged}, ::Type{R}) where {R}
    T = typeof(a[1].value)
    for item in a
        T = widened(T, item.value)
    end
    return unstaged_as(T, a)
end

widened(::Type{T}, x) where {T} = x isa T ? T : promote_typejoin(T, typeof(x))

function unstaged_as(::Type{T}, a) where {T}
    result = new_array(T, size(a))
    for i in 1:length(a)
        buffer_set!(result.buffer, i - 1, a[i].value::T)
    end
    return result
end

# Julia's inference gives up on a union of more than a few types.
function empty_eltype(::Type{R}) where {R}
    R === Union{} && return Any
    members = union_members(R)
    return length(members) > 3 ? Any : fold_tuple(promote_typejoin, Union{}, members)
end

"Never run: its inferred result is the union of the types of the elements."
function some_element(itr, is_chosen::Bool)
    for x in itr
        is_chosen && return x
    end
    return throw_empty_array()
end

function inferred_eltype(itr)
    R = return_type(some_element, typeof(itr), Bool)
    # Any is also the answer where inference finds that a filter accepts nothing, which Julia's seldom does.
    return R === Any ? return_type(some_element, typeof(unfiltered(itr)), Bool) : R
end

unfiltered(itr) = itr
unfiltered(f::Filter) = unfiltered(f.itr)
unfiltered(g::Generator) = Generator(g.f, unfiltered(g.iter))
unfiltered(f::Flatten{<:Generator}) = Flatten(Generator(unfiltered, unfiltered(f.it)))

shape_of(itr) = IteratorSize(itr) isa HasShape ? size(itr) : (Int(length(itr)),)

"An array of the elements, of type `T` if that is given, with the iterator's shape if it has one."
collect(a::AbstractArray) = Array(a)
collect(items::Tuple) = vector_of(eltype(items), items)
function collect(itr)
    IteratorEltype(itr) isa HasEltype && return collect(eltype(itr), itr)
    R = inferred_eltype(itr)
    result = collect(gathering_type(R, itr), itr)
    estimate = estimated_eltype(itr)
    D = eltype_if_empty(estimate, R)
    return noting_guess(D !== eltype(result) && isempty(result) ? new_array(D, size(result)) : unstaged(result, R), estimate)
end
function collect(::Type{T}, itr) where {T}
    extent = IteratorSize(itr)
    extent isa IsInfinite && throw_method_error("cannot collect an infinite iterator")
    extent isa SizeUnknown && return push_each!(empty_vector(T), itr)
    result = blank_array(T, shape_of(itr))
    check(fill_from!(result, itr) == length(result), refuse_short_iterator)
    return result
end

@noinline refuse_short_iterator() = unsupported("collecting an iterator that gives fewer items than its `length`")

"Stores the elements from the first index on, and counts them."
function fill_from!(result, itr)
    fold(0, itr) do count, x
        result[count+1] = x
        count + 1
    end
end

push_each!(a, itr) = fold(push!, a, itr)
push_each!(a, f::Filter) = push_accepted!(a, identity, f)
push_each!(a, g::Generator{<:Filter}) = push_accepted!(a, g.f, g.iter)

function push_accepted!(result::Vector{T}, f, source::Filter) where {T}
    fold(result, source.itr) do a, x
        is_accepted = source.flt(x)
        is_doubtful = type_is_bits(T) && is_accepted isa Bool && !is_constant(is_accepted)
        if is_doubtful && is_cheap_call(converted_result, T, f, x)
            # Storing every element saves a branch that is hard to predict.
            n = length(a)
            push!(a, f(x))
            set_length!(a, n + Int(is_accepted))
        elseif is_accepted
            push!(a, f(x))
        end
        a
    end
end

@inline converted_result(::Type{T}, f, x) where {T} = convert(T, f(x))

"The results of `f` on each element, or on the corresponding elements of several collections."
map(f, itr) = collect(Generator(f, itr))
map(f, a::AbstractArray) = like(a, collect(Generator(f, a)))
map(f, a, b, others...) = collect(Generator(f, a, b, others...))
map(f, a::BitArray, b::BitArray) = like(a, collect(Generator(f, a, b)))
map(f) = f()

# Converting a range gives a range.
map(::Type{T}, r::AbstractUnitRange) where {T<:Integer} = T(first(r)):T(last(r))
map(::Type{T}, r::StepRange{<:Real}) where {T<:Integer} = T(first(r)):T(step(r)):T(last(r))
map(::Type{T}, r::AbstractRange{<:Real}) where {T<:AbstractFloat} =
    range(T(first(r)); step = T(step(r)), length = length(r))

"The new `Array` `result`, as the kind of array that `similar` makes of `a`."
like(a::Union{Array,AbstractRange}, result) = result
like(a::BitArray, result) = result isa Array{Bool} ? as_bits(result) : result
function like(a, result)
    other = similar(a, eltype(result), size(result))
    return other isa Array ? result : copyto!(other, result)
end

"Stores the results of `f` in `to`."
function map!(f, to::AbstractArray, from::AbstractArray, others::AbstractArray...)
    for (i, x) in zip(eachindex(to), Generator(f, from, others...))
        to[i] = x
    end
    return to
end
map!(f, a::AbstractArray) = map!(f, a, a)

"The elements for which `f` is true."
filter(f) = Fix1(filter, f)
filter(f, a::AbstractArray) = like(a, fold(push!, new_vector(eltype(a), 0), Filter(f, a)))
function filter(f, a::Array)
    result = new_vector(eltype(a), length(a))
    end_at!(result, move_accepted!(f, result, a))
    # A few survivors should not hold on to room for all.
    return length(result) < length(a) >> 2 ? copy(result) : result
end

"Removes the elements for which `f` is false."
function filter!(f, a::AbstractVector)
    kept = move_accepted!(f, a, a)
    return kept == length(a) ? a : resize!(a, kept)
end

function move_accepted!(f, to, from)
    target = unchecked(to)
    source = unchecked(from)
    count = 0
    for i in 1:length(from)
        x = source[i]
        # Storing every element saves a branch that is hard to predict.
        target[count+1] = x
        count += Int(f(x)::Bool)
    end
    return count
end
