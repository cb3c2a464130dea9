# Equality and order. A Bool is 0 or 1, and an Int64 is compared with a Float64 exactly.

as_number(x::Bool) = int(x)
as_number(x::Number) = x

# Every integer up to 2^53 in magnitude is a Float64.
@constprop is_exact(n) = is_below(n + 9007199254740992, 18014398509481985)

# -1, 0 or 1; or 2 for a NaN.
function order(n, x)
    rarely()
    return runtime(:compare_int_float, n, x)
end

<(x::Int64, y::Int64) = lt_int(x, y)
<(x::Char, y::Char) = lt_int(x, y)
<(x::Float64, y::Float64) = lt_float(x, y)
@constprop <(n::Int64, x::Float64) = is_exact(n) ? lt_float(float(n), x) : lt_int(order(n, x), 0)
@constprop <(x::Float64, n::Int64) = is_exact(n) ? lt_float(x, float(n)) : eq_int(order(n, x), 1)
<(x::Real, y::Real) = as_number(x) < as_number(y)

<=(x::Int64, y::Int64) = le_int(x, y)
<=(x::Char, y::Char) = le_int(x, y)
<=(x::Float64, y::Float64) = le_float(x, y)
@constprop <=(n::Int64, x::Float64) = is_exact(n) ? le_float(float(n), x) : le_int(order(n, x), 0)
@constprop <=(x::Float64, n::Int64) = is_exact(n) ? le_float(x, float(n)) : is_below(order(n, x), 2)
<=(x::Real, y::Real) = as_number(x) <= as_number(y)

>(x::Real, y::Real) = y < x
>(x::Char, y::Char) = y < x
>=(x::Real, y::Real) = y <= x
>=(x::Char, y::Char) = y <= x

==(x::Int64, y::Int64) = eq_int(x, y)
==(x::Bool, y::Bool) = eq_int(x, y)
==(x::Float64, y::Float64) = eq_float(x, y)
@constprop ==(n::Int64, x::Float64) = is_exact(n) ? eq_float(float(n), x) : eq_int(order(n, x), 0)
==(x::Float64, n::Int64) = n == x
==(x::Real, y::Real) = as_number(x) == as_number(y)
==(a::FixedArray, b::FixedArray) = eq_int(fixed_length(a), fixed_length(b)) && runtime_on_values(:equal, a, b)
==(x, y) = x === y

# `===` calls these two, for floats and for immutable structs of one type.
egal_floats(x, y) = eq_int(bitcast(Int64, x), bitcast(Int64, y))
egal_fields(x, y) = nfields(x) <= 16 ? egal_from(x, y, 1) : runtime_on_values(:equal, x, y)

# Compares fields in line for as long as they are scalars. The runtime, which never recurses, does the rest.
@constprop function egal_from(x, y, index)
    index > nfields(x) && return true
    field = getfield(x, index)
    field isa Union{Real,Char,Nothing} || return runtime_on_values(:equal, x, y)
    return field === getfield(y, index) && egal_from(x, y, index + 1)
end
