# Tuples whose length is known only at run time, and calls that splat them.

"A tuple kept in a vector, which nothing changes."
struct VarTuple{T}
    items::Vector{T}
end

items_of(t::VarTuple) = getfield(t, :items)
wrap_items(items::Vector{T}) where {T} = is_open_world() ? call_on_items(tuple, items) : new(VarTuple{T}, items)
either_varies(a, b) = a isa VarTuple || b isa VarTuple

"`f(items...)` in the open world, which has no `VarTuple`: there every tuple has its true type."
function call_on_items(f, items::Vector)
    call = buffer_new(Any, length(items) + 1)
    buffer_set!(call, 0, f)
    for i in 1:length(items)
        buffer_set!(call, i, items[i])
    end
    call_late(call)
end

"What `items...` passes."
to_tuple(t::Tuple) = t
to_tuple(x::Union{Number,Char}) = (x,)
to_tuple(items::Vector) = wrap_items(all_assigned(copy(items)))
to_tuple(items::AbstractArray) = wrap_items(all_assigned(vec(collect(items))))
# A splat only iterates, so it asks for no length.
to_tuple(items) = wrap_items(collect(item for item in items if true))

# Reading an element that has no value throws.
function all_assigned(items::Vector{T}) where {T}
    type_is_bits(T) || foreach(identity, items)
    return items
end

var_tuple(t::VarTuple) = t
var_tuple(t::Tuple) = wrap_items(append_elements!(Vector{stored_type(Union{}, t)}(undef, 0), t))

# The element type of a vector that holds values of type `T` and the elements of `t`. A tuple inside a fixed
# tuple counts as Any, or nesting could make new types without end.
stored_type(::Type{T}, ::VarTuple{S}) where {T,S} = common_stored_type(T, S)
stored_type(::Type{T}, t::Tuple) where {T} = stored_type_from(T, t, Val(nfields(t)))
stored_type_from(::Type{T}, t, ::Val{0}) where {T} = T

function stored_type_from(::Type{T}, t, ::Val{n}) where {T,n}
    t isa NTuple{nfields(t),typeof(getfield(t, 1))} || return Any
    x = getfield(t, 1)
    x isa Tuple && !is_flat_tuple(x) ? Any : common_stored_type(T, typeof(x))
end

is_flat_tuple(t) = t isa Tuple{Vararg{Union{Number,Char,String,Symbol}}}
common_stored_type(::Type{A}, ::Type{B}) where {A,B} = A <: B ? B : B <: A ? A : Any

function append_elements!(items, t)
    for i in 1:length(t)
        push!(items, t[i])
    end
    items
end

function join_tuples(parts...)
    nfields(parts) === 1 && return var_tuple(getfield(parts, 1))
    T = fold_tuple(stored_type, Union{}, parts)
    wrap_items(fold_tuple(append_elements!, Vector{T}(undef, 0), parts))
end

"`f(known..., parts[1]..., parts[2]..., ...)`."
function apply_var(f, known::Tuple, parts...)
    f === tuple && return nfields(known) === 0 ? join_tuples(parts...) : join_tuples(known, parts...)
    f === vect && return vector_of_splat(known, parts...)
    spread(f, known, items_of(join_tuples(parts...)), 1)
end

"`[parts[1]..., parts[2]..., ...]`, which is known not to be empty if a part of fixed length is not."
function vector_of_splat(parts...)
    all_items = join_tuples(parts...)
    has_fixed_item = fold_tuple((found, part) -> found || (!(part isa VarTuple) && part !== ()), false, parts)
    !has_fixed_item && isempty(all_items) && return vect()
    type_is_concrete(eltype(items_of(all_items))) && return items_of(all_items)
    return vector_of(promoted_type_of(all_items), all_items)
end

# Moves items to the known arguments, until none is left or only a method with variable arguments can apply.
function spread(f::F, known, items, next::Int) where {F}
    next > length(items) && return apply(f, known)
    if nfields(known) >= rest_arity(f, known...)
        call_with_rest(f, wrap_items(next == 1 ? items : items[next:end]), known...)
    elseif nfields(known) < 10
        spread(f, (known..., items[next]), items, next + 1)
    else
        needs_open_world("splatting a collection into more than 10 fixed parameters")
    end
end

function call_with_longer_rest(f, fixed::Tuple, surplus::Tuple, rest::VarTuple)
    call_with_rest(f, join_tuples(surplus, rest), fixed...)
end

length(t::VarTuple) = length(items_of(t))
eltype(::Type{VarTuple{T}}) where {T} = T
iterate(t::VarTuple, i::Int = 1) = i < 1 || i > length(t) ? nothing : (items_of(t)[i], i + 1)
indexed_iterate(t::VarTuple, i::Int, state = 1) = (t[i], i + 1)
getindex(t::VarTuple, i::Int) = 1 <= i <= length(t) ? items_of(t)[i] : throw_bounds_error(t, i)
getindex(t::VarTuple, r::UnitRange{Int}) = wrap_items(items_of(t)[r])
tail(t::VarTuple) = isempty(t) ? after_first() : t[2:end]
front(t::VarTuple) = isempty(t) ? before_last() : t[1:end-1]
reverse(t::VarTuple) = wrap_items(reverse(items_of(t)))
map(f, t::VarTuple) = wrap_items([f(x) for x in items_of(t)])

# The elements' own types decide that of the result, as they do for any other tuple.
collect(t::VarTuple{T}) where {T} = type_is_concrete(T) ? copy(items_of(t)) : [x for x in items_of(t)]

function setindex(t::VarTuple{T}, x, i::Integer) where {T}
    1 <= i <= length(t) || throw_bounds_error(t, i)
    items = append_elements!(Vector{stored_type(T, (x,))}(undef, 0), t)
    items[i] = x
    wrap_items(items)
end

function fold_tuple(op, initial, t::VarTuple)
    result = initial
    for x in items_of(t)
        result = op(result, x)
    end
    result
end

egal(a::Tuple, b::Tuple) = length(a) == length(b) && all(i -> a[i] === b[i], 1:length(a))

"Julia compares longer tuples in a loop, which asks whether two elements are equal before it orders them."
are_both_long(a, b) = length(a) > 31 && length(b) > 31

function var_tuple_precedes(less, same, a, b)
    for i in 1:min(length(a), length(b))
        if less === isless && !are_both_long(a, b)
            less(a[i], b[i]) && return true
            same(a[i], b[i]) || return false
        else
            tied = same(a[i], b[i])
            tied === true || return tied isa Missing ? tied : less(a[i], b[i])
        end
    end
    length(a) < length(b)
end

"`f(before..., t, after...)` where a method of `f` wants a tuple of a fixed length, which a short `t` can become."
function call_with_fixed_tuple(f, before::Tuple, t::VarTuple, after::Tuple)
    items = items_of(t)
    count = length(items)
    count == 0 && return f(before..., (), after...)
    count == 1 && return f(before..., (items[1],), after...)
    count == 2 && return f(before..., (items[1], items[2]), after...)
    count == 3 && return f(before..., (items[1], items[2], items[3]), after...)
    count == 4 && return f(before..., (items[1], items[2], items[3], items[4]), after...)
    count == 5 && return f(before..., (items[1], items[2], items[3], items[4], items[5]), after...)
    count == 6 && return f(before..., (items[1], items[2], items[3], items[4], items[5], items[6]), after...)
    call_as_long(f, before..., t, after...)
end

"`t isa T`, where that depends on the length or on the elements."
var_tuple_isa(t::VarTuple, ::Type{T}) where {T} = isa_any_tuple_type(t, union_members(T)...)

"`t::T`, as a fixed tuple if `T` has a fixed length."
function assert_var_tuple(t::VarTuple, ::Type{T}) where {T}
    var_tuple_isa(t, T) || throw_type_error("typeassert", type_string(T), "Tuple")
    is_fixed = nfields(union_members(T)) === 1 && (T === Tuple{} || !is_repeated(last(type_parameters(T))))
    is_fixed ? convert_elements(T, t, Val(nfields(type_parameters(T)))) : t
end

isa_any_tuple_type(t) = false

function isa_any_tuple_type(t, ::Type{T}, others...) where {T}
    (T <: Tuple && isa_tuple_type(t, T)) || isa_any_tuple_type(t, others...)
end

function isa_tuple_type(t, ::Type{T}) where {T}
    is_open_tuple(T) && return all(x -> x isa eltype(T), items_of(t))
    parameters = type_parameters(T)
    T === Tuple{} && return isempty(t)
    fixed = nfields(parameters) - (is_repeated(last(parameters)) ? 1 : 0)
    fixed == nfields(parameters) && return length(t) == fixed && elements_isa(t, T, Val(fixed))
    length(t) >= fixed && elements_isa(t, T, Val(fixed)) || return false
    all(x -> x isa element_type(last(parameters)), t[fixed+1:end])
end

elements_isa(t, ::Type, ::Val{0}) = true

function elements_isa(t, ::Type{T}, ::Val{n}) where {T,n}
    t[n] isa type_parameters(T)[n] && elements_isa(t, T, Val(n - 1))
end
