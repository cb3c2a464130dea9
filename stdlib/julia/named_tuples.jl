# Named tuples, and the keyword arguments that are made of them. Names travel in a Val, to stay constant.

named_tuple(::Val{names}, values::Tuple) where {names} = new(NamedTuple{names,typeof(values)}, values...)

function (::Type{NamedTuple{names}})(items) where {names}
    items isa NamedTuple && return select_fields(items, Val(names))
    values = to_tuple(items)
    length(values) == nfields(names) || error("NamedTuple names and field types must have matching lengths")
    named_tuple(Val(names), elements_between(values, Val(1), Val(nfields(names))))
end

function (::Type{NamedTuple{names,T}})(items) where {names,T}
    values = items isa NamedTuple ? field_values(items, Val(names)) : to_tuple(items)
    length(values) == nfields(names) || throw_argument_error("Wrong number of arguments to named tuple constructor.")
    new(NamedTuple{names,T}, convert(T, values)...)
end

NamedTuple() = named_tuple(Val(()), ())
NamedTuple(items) = merge(NamedTuple(), items)

function convert(::Type{NamedTuple{names,T}}, nt::NamedTuple{names}) where {names,T}
    nt isa NamedTuple{names,T} ? nt : NamedTuple{names,T}(nt)
end

convert(::Type{NT}, values::Tuple) where {NT<:NamedTuple} = NT(values)

keys(::NamedTuple{names}) where {names} = names
values(nt::NamedTuple) = to_tuple(nt)
to_tuple(nt::NamedTuple) = field_values(nt, Val(keys(nt)))
length(nt::NamedTuple) = nfields(nt)
isempty(nt::NamedTuple) = nfields(nt) === 0
empty(::NamedTuple) = NamedTuple()
firstindex(::NamedTuple) = 1
lastindex(nt::NamedTuple) = nfields(nt)
eltype(::Type{NamedTuple{names,T}}) where {names,T} = eltype(T)
keytype(::Union{NamedTuple,Type{<:NamedTuple}}) = Symbol
valtype(nt::NamedTuple) = eltype(nt)
iterate(nt::NamedTuple, i::Int = 1) = i > nfields(nt) ? nothing : (getfield(nt, i), i + 1)
indexed_iterate(nt::NamedTuple, i::Int, state = 1) = (getfield(nt, i), add_int(i, 1))
getindex(nt::NamedTuple, key::Union{Int,Symbol}) = getfield(nt, key)
getindex(nt::NamedTuple, names::Tuple{Vararg{Symbol}}) = select_fields(nt, Val(names))
getindex(nt::NamedTuple, names::AbstractVector{Symbol}) = nt[to_tuple(names)]
haskey(nt::NamedTuple, key::Union{Integer,Symbol}) = isdefined(nt, key)
get(nt::NamedTuple, key::Union{Integer,Symbol}, default) = isdefined(nt, key) ? getfield(nt, key) : default
get(make::Callable, nt::NamedTuple, key::Union{Integer,Symbol}) = isdefined(nt, key) ? getfield(nt, key) : make()
setindex(nt::NamedTuple, x, name::Symbol) = merge(nt, named_tuple(Val((name,)), (x,)))
first(nt::NamedTuple) = getfield(nt, 1)
tail(nt::NamedTuple{names}) where {names} = select_fields(nt, Val(tail(names)))
front(nt::NamedTuple{names}) where {names} = select_fields(nt, Val(front(names)))
reverse(nt::NamedTuple{names}) where {names} = select_fields(nt, Val(reverse(names)))

==(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && values(a) == values(b)
isequal(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && isequal(values(a), values(b))
isless(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = isless(values(a), values(b))
<(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = values(a) < values(b)

function map(f, nt::NamedTuple{names}, others::NamedTuple...) where {names}
    others isa Tuple{Vararg{NamedTuple{names}}} || throw_argument_error("Named tuple names do not match.")
    named_tuple(Val(names), map(f, values(nt), map(values, others)...))
end

function filter(keep, nt::NamedTuple{names}) where {names}
    names === () && return nt
    keep(first(nt)) ? merge(select_fields(nt, Val((first(names),))), filter(keep, tail(nt))) : filter(keep, tail(nt))
end

select_fields(nt, names::Val) = with_declared_types(names, field_values(nt, names), nt, nt)

"A named tuple of `values`, each field of the type that `b` declares for its name, or else `a`."
function with_declared_types(::Val{names}, values, a::NamedTuple{A,S}, b::NamedTuple{B,T}) where {names,A,S,B,T}
    type_is_concrete(S) && type_is_concrete(T) && return named_tuple(Val(names), values)
    return new(NamedTuple{names,Tuple{declared_types(a, b, Val(names))...}}, values...)
end

function declared_types(a, b, ::Val{names}) where {names}
    names === () && return ()
    name = getfield(names, 1)
    prepended(fieldtype(typeof(isdefined(b, name) ? b : a), name), declared_types(a, b, Val(tail(names))))
end

function field_values(nt, ::Val{names}) where {names}
    nfields(names) > 12 && return prepended(getfield(nt, getfield(names, 1)), field_values(nt, Val(tail(names))))
    names === () ? () : (getfield(nt, getfield(names, 1)), field_values(nt, Val(tail(names)))...)
end

has_name(name) = false
has_name(name, candidate, rest...) = name === candidate || has_name(name, rest...)

# Those of `names` that are not among `dropped`.
function names_without(::Val{names}, ::Val{dropped}) where {names,dropped}
    names === () && return ()
    others = names_without(Val(tail(names)), Val(dropped))
    has_name(getfield(names, 1), dropped...) ? others : prepended(getfield(names, 1), others)
end

"The fields of `a` whose names `b` lacks."
function structdiff(a::NamedTuple{names}, b::Union{NamedTuple{dropped},Type{NamedTuple{dropped}}}) where {names,dropped}
    select_fields(a, Val(names_without(Val(names), Val(dropped))))
end

"The fields of both, with the value from `b` where they share a name."
function merge(a::NamedTuple{old}, b::NamedTuple{added}) where {old,added}
    old === () && return b
    added === () && return a
    names = Val(exact_tuple(old..., names_without(Val(added), Val(old))...))
    with_declared_types(names, merged_values(a, b, names), a, b)
end

merge(nt::NamedTuple) = nt
merge(a::NamedTuple, b::NamedTuple, c::NamedTuple, rest::NamedTuple...) = merge(merge(a, b), c, rest...)
merge(nt::NamedTuple, items::Pairs{Symbol,<:Any,Nothing}) = merge(nt, values(items))
merge(nt::NamedTuple, items::Tuple) = fold_tuple(with_pair, nt, items)
merge(nt::NamedTuple, items) = foldl(with_pair, items; init = nt)

with_pair(nt, pair) = setindex(nt, pair[2], pair[1]::Symbol)

function merged_values(a, b, ::Val{names}) where {names}
    names === () && return ()
    name = getfield(names, 1)
    prepended(getfield(isdefined(b, name) ? b : a, name), merged_values(a, b, Val(tail(names))))
end

function no_other_keywords(keywords::NamedTuple{given}, accepted::Val, call...) where {given}
    given === () || names_without(Val(given), accepted) === () || throw_unknown_keyword(keywords, call...)
    nothing
end

throw_unknown_keyword(keywords) = throw_method_error("no method accepts these keyword arguments")

@noinline function throw_unknown_keyword(keywords, f, args...)
    f isa Type || startswith(type_label(f), "typeof(") || throw_unknown_keyword(keywords)
    named = map((key, value) -> string(key, "::", type_label(value)), keys(keywords), values(keywords))
    throw_method_error(string("no method matching ", f, "(", argument_types_text(args), "; ", join(named, ", "), ")"))
end

# The same for a method of the library's, which may lack a keyword that Julia's has.
function no_unsupported_keywords(keywords::NamedTuple{given}, accepted::Val, name::Symbol) where {given}
    given === () && return
    others = names_without(Val(given), accepted)
    others === () || unsupported("the keyword `$(others[1])` of `$name`")
    nothing
end

function other_keywords(keywords::NamedTuple{given}, ::Val{taken}) where {given,taken}
    (given === () || taken === ()) && return pairs(keywords)
    pairs(select_fields(keywords, Val(names_without(Val(given), Val(taken)))))
end
