# Making, reading, writing and joining arrays. A String is a FixedArray{Char}.
#
# Inference keeps one set of types for all arrays of Any, so nothing goes into one needlessly.

array_length(a::FixedArray) = fixed_length(a)

# Whether a value is `[]`.
is_empty_literal(x) = false
is_empty_literal(a::FixedArray{Any}) = eq_int(fixed_length(a), 0)

@constprop function newarray(n::Int64, x)
    check(le_int(0, n), fail_with, :ArgumentError, "an array cannot have the negative length {0}", n)
    x === nothing && return fixed_new_of_any(n, x)
    is_empty_literal(x) && return fixed_new_of_any(n, x)
    return fixed_new(n, x)
end

# Checks `a[i]`, and gives the index from the start. `fixed_get` or `store!` follows.
@constprop position(a::FixedArray, i::Int64) =
    fixed_position(a, i, fixed_length(a), :BoundsError, "attempt to access an array of length {1} at index {0}")
position(a::FixedArray, i) = fail_on_types(:ArgumentError, "an index must be an Int64, not {type 0}", i)
position(a, i) = fail_on_types(:MethodError, "cannot index a value of type {type 0}, which is not an array", a)

store!(a::FixedArray{Any}, i, x) = put!(a, i, x)
store!(a::FixedArray{Float64}, i, x::Int64) = put!(a, i, x)
store!(a::FixedArray, i, x) = has_element_type(a, x) ? put!(a, i, x) : store_misfit!(a, i, x)

function store_misfit!(a, i, x)
    if is_empty_literal(x)
        # The element being replaced shows which type is needed.
        old = fixed_get(a, i)
        old isa FixedArray && return put!(a, i, fixed_join(old))
    end
    fail_on_types(:MethodError, "cannot store a value of type {type 0} in an array of type {type 1}", x, a)
end

# Stores a value that is known to fit.
put!(a::FixedArray{Float64}, i, x::Int64) = put!(a, i, float(x))
function put!(a, i, x)
    fixed_set!(a, i, x)
    return nothing
end

function concat(a::FixedArray, b::FixedArray)
    has_same_type(a, b) && return fixed_join(a, a, b)
    # Of two empty arrays, one that is not `[]` gives its type.
    is_empty_literal(a) && return fixed_join(b, b)
    eq_int(fixed_length(b), 0) && return fixed_join(a, a)
    eq_int(fixed_length(a), 0) && return fixed_join(b, b)
    fail_on_types(:MethodError,
        "no method matching @(::{type 0}, ::{type 1})\nThe element types must be equal, unless one array is empty.", a, b)
end
concat(a, b) = fail_on_types(:MethodError, "no method matching @(::{type 0}, ::{type 1})", a, b)

# The *model* of a literal is its first element in the elements' type, or else `Any`.
next_model(model, x) = has_same_type(model, x) ? model : Any
next_model(model::Int64, x::Float64) = float(model)
next_model(model::Float64, x::Int64) = model

@constprop short_literal(n, model, first) = fixed_new(n, model)
@constprop short_literal(n, model::Type{Any}, first) = fixed_new_of_any(n, first)

# A long literal starts as an array of its first element's type, and becomes one of Any at the first of another.
function extend_literal(a::FixedArray{Any}, i, x)
    put!(a, i, x)
    return a
end
function extend_literal(a, i, x)
    has_element_type(a, x) || return extend_literal(refill!(fixed_new_of_any(fixed_length(a), x), a), i, x)
    put!(a, i, x)
    return a
end

finish_literal(a, model) = a
finish_literal(a::FixedArray{Any}, model::Float64) = refill!(fixed_new(fixed_length(a), model), a)

function refill!(to, from)
    i = 0
    while i < fixed_length(from)
        put!(to, i, fixed_get(from, i))
        i += 1
    end
    return to
end
