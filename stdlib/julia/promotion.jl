# Conversion and promotion: how values reach a declared type, and how mixed operands reach a common one.

"`x` as a value of type `T`."
convert(::Type{T}, x) where {T} = x isa T ? x : convert_to_member(T, x)
convert(::Type{T}, x::Number) where {T<:Number} = x isa T ? x : T(x)
convert(::Type{Float64}, x::Int) = int_to_float(x)

# A union with Nothing or Missing converts to its other part.
function convert_to_member(::Type{T}, x) where {T}
    T === Nothing && error("cannot convert a value to nothing for assignment")
    T === Missing && error("cannot convert a value to missing for assignment")
    Nothing <: T && return convert(nonnothingtype(T), x)
    Missing <: T && return convert(nonmissingtype(T), x)
    throw(new(MethodError, convert, (T, x), true))
end

convert_declared(::Type{T}, x) where {T} = convert(T, x)::T

"`y` converted to the type of `x`."
oftype(x, y) = convert(typeof(x), y)

"The type to which a value of `A` and one of `B` are converted. One order of the two is enough to define."
function promote_rule(::Type{A}, ::Type{B}) where {A,B}
    A === Any && return Any
    A === Bool && return B <: Number ? B : Union{}
    (Missing <: A || Nothing <: A) && return promote_type(A, B)
    return machine_rank(A) > machine_rank(B) > machine_rank(Bool) ? A : Union{}
end

# Two machine numbers promote to the one of higher rank. Other types have rank 0.
function machine_rank(::Type{T}) where {T}
    T === Int64 && return 8
    T === Float64 && return 13
    T === Bool && return 1
    T === Int8 && return 2
    T === UInt8 && return 3
    T === Int16 && return 4
    T === UInt16 && return 5
    T === Int32 && return 6
    T === UInt32 && return 7
    T === UInt64 && return 9
    T === Int128 && return 10
    T === UInt128 && return 11
    T === Float32 ? 12 : 0
end

"The type that can stand for values of all the given types."
function promote_type(::Type{A}, ::Type{B}) where {A,B}
    (A === B || B === Union{}) && return A
    A === Union{} && return B
    (A === Any || B === Any) && return Any
    if lt_int(0, machine_rank(A)) && lt_int(0, machine_rank(B))
        return lt_int(machine_rank(A), machine_rank(B)) ? B : A
    end
    if Nothing <: A || Nothing <: B
        return Union{Nothing,promote_type(nonnothingtype(A), nonnothingtype(B))}
    elseif Missing <: A || Missing <: B
        return Union{Missing,promote_type(nonmissingtype(A), nonmissingtype(B))}
    end
    Forward = promote_rule(A, B)
    Backward = promote_rule(B, A)
    Forward === Union{} && Backward === Union{} && return type_join(A, B)
    promote_type(Forward, Backward)
end

promote_type() = Union{}
promote_type(::Type{A}) where {A} = A
promote_type(A::Type, B::Type, C::Type, rest...) = fold_tuple(promote_type, promote_type(promote_type(A, B), C), rest)

promote_typeof(values...) = fold_tuple(promote_with_value, Union{}, distinct(values))
promote_with_value(::Type{T}, x) where {T} = promote_type(T, typeof(x))

"The arguments, converted to a common type."
function promote(a, b)
    typeof(a) === typeof(b) && return (a, b)
    T = promote_type(typeof(a), typeof(b))
    # The program's own `convert` may change a value that already has the type.
    pair = (convert(T, a), convert(T, b))
    a isa T && b isa T && pair isa Tuple{typeof(a),typeof(b)} && throw_unpromoted(typeof(a), typeof(b))
    pair
end

function promote(values...)
    T = promote_typeof(values...)
    type_is_concrete(T) || T === Union{} || error(roughly("promotion failed to change any arguments"))
    map(x -> convert(T, x), values)
end

@noinline function throw_unpromoted(A, B)
    error("promotion of types " * type_string(A) * " and " * type_string(B) * " failed to change any arguments")
end

# Calls `f` again on the operands in their common type. Operands of one type have no method to go on to.
function promoted(f, a, b)
    typeof(a) === typeof(b) && error(string(name_of(f), " not defined for ", type_string(typeof(a))))
    pair = promote(a, b)
    f(getfield(pair, 1), getfield(pair, 2))
end

# The same for the operators that wrap around, which take machine integers modulo the common type.
function promoted_wrapping(f, a, b)
    a isa MachineInteger && b isa MachineInteger || return promoted(f, a, b)
    T = promote_type(typeof(a), typeof(b))
    f(rem(a, T), rem(b, T))
end
