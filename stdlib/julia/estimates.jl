# What Julia's inference would find, where a program can tell: the element type of an empty result, and the
# size, and so the order, of a table that is made from a generator. Inference here finds more.

"The element type that Julia infers for `itr`, or `nothing` if only its values can tell."
function estimated_eltype(itr)
    itr isa Generator && itr.f isa Type && return itr.f isa UnionAll ? Any : itr.f
    return estimated_result(some_element, typeof(itr), Bool)
end

"The element type that Julia gives the results of a call on values of these types, or `nothing` likewise."
function estimated_result(f, ::Type{A}, ::Type{B}) where {A,B}
    T = estimated_type(f, A, B)
    # An estimate that the call never returns is wrong if our own inference finds a result.
    (T === nothing || (T === Union{} && return_type(f, A, B) !== Any)) && return nothing
    return fold_tuple(promote_typejoin, Union{}, union_members(T))
end

"The element type of an empty result, from Julia's estimate and from the type `R` that is inferred here."
eltype_if_empty(estimate, ::Type{R}) where {R} = estimate === nothing ? empty_eltype(R) : estimate

"Marked by a program that can make an empty result whose type is only guessed."
struct GuessedType end

"The ids of the types that were guessed so far."
const GUESSED_TYPES = Int[]

"The result of a comprehension or the like. If it is empty and there is no estimate, its type may no longer be shown."
@inline function noting_guess(result, estimate)
    if estimate === nothing && isempty(result)
        mark_type(GuessedType)
        type_id(typeof(result)) in GUESSED_TYPES || push!(GUESSED_TYPES, type_id(typeof(result)))
    end
    return result
end

"Marked by a program that can make a table whose size, and so its order, is only guessed."
struct GuessedOrder end

"A table that was sized for `items`, as Julia does only if it infers them. Without an estimate, its order may no longer be seen."
@inline function noting_guessed_table(table, items, estimate)
    d = table isa Set ? table.dict : table
    if estimate === nothing && d isa Dict && haslength(items)
        mark_type(GuessedOrder)
        capacity(d) > table_size(0) && (d.lowest = UNKNOWN_ORDER)
    end
    return noting_guess(table, estimate)
end

@inline function refuse_guessed_order(slot::Int)
    if is_marked_type(GuessedOrder) && slot == UNKNOWN_ORDER
        unsupported("the order of this table, which depends on what Julia infers: write its types, as in `Dict{String,Int}(...)`")
    end
    return nothing
end

@inline function refuse_guessed(::Type{T}) where {T}
    if T <: Union{Array,Set,Dict} && is_marked_type(GuessedType) && type_id(T) in GUESSED_TYPES
        unsupported("showing the type that Julia infers for this empty result: write the element type, as in `Int[...]`")
    end
    return nothing
end

"Whether Julia sizes a table for the elements of `itr`, which turn out to have the type `T`."
function is_presized(itr, ::Type{T}) where {T}
    E = estimated_eltype(itr)
    E === nothing || return E === T && type_is_concrete(T)
    return T <: Pair ? type_is_concrete(fieldtype(T, 1)) && type_is_concrete(fieldtype(T, 2)) : type_is_concrete(T)
end

# The rest are never run. Where one accepts all that a call may be given, the estimate follows it in place of the
# library's own method, because Julia's infers more, or less. One for a constructor takes the type first.

function Estimated.collect(itr::Union{Generator,Flatten})
    T = estimated_eltype(itr)
    N = rank_of(IteratorSize(itr))
    return gathered_from(itr, type_is_concrete(T) ? Array{T,N} : Array{<:Any,N}, Array{<:Any,N})
end
Estimated.map(f, a::AbstractArray, b::AbstractArray) = collect(Generator(f, a, b))
rank_of(::HasShape{N}) where {N} = N
rank_of(extent) = 1

# Julia takes one generator inside another for a recursion, and gives up if the inner one's state is of a new type.
function gathered_from end
function Estimated.gathered_from(itr, ::Type{Exact}, ::Type{Loose}) where {Exact,Loose}
    return has_compound_state(itr) ? unless_nested(some_value(Exact), some_value(Loose)) : some_value(Exact)
end
has_compound_state(itr) = itr isa Union{Zip,Enumerate,ProductIterator,Take,PartitionIterator,Slices,SubArray}
has_compound_state(g::Generator) = has_compound_state(g.iter)
has_compound_state(f::Filter) = has_compound_state(f.itr)

function Estimated.Set(::Type{Set}, itr::Generator)
    T = estimated_eltype(itr)
    return type_is_concrete(T) ? gathered_from(itr, Set{T}, Set) : some_value(Set)
end
function Estimated.Dict(::Type{Dict}, itr::Generator)
    T = estimated_eltype(itr)
    return type_is_concrete(T) ? gathered_from(itr, Dict{fieldtype(T, 1),fieldtype(T, 2)}, Dict) : some_value(Dict)
end
Estimated.Dict(::Type{Dict{K,V}}, items...) where {K,V} = some_value(Dict{K,V})
Estimated.Set(::Type{Set{T}}, items...) where {T} = some_value(Set{T})

Estimated.to_tuple(items::AbstractArray{T}) where {T} = some_value(Tuple{Vararg{T}})
Estimated.Tuple(::Type{Tuple}, items::AbstractArray) = to_tuple(items)
Estimated.Tuple(::Type{Tuple}, itr::Generator) = some_value(Tuple{Vararg{estimated_eltype(itr)}})
Estimated.ntuple(f, n::Int) = is_constant(n) && n <= 10 ? ntuple(f, Val(n)) : Tuple(f(i) for i in 1:n)
Estimated.get!(make::Callable, ::Dict{K,V}, key) where {K,V} = some_value(V)
Estimated.get!(::Dict{K,V}, key, default) where {K,V} = some_value(V)

function Estimated.findall(f::Function, a::AbstractArray)
    return estimated_eltype(Generator(f, a)) === Bool ? some_value(Vector{keytype(a)}) : some_value(Any)
end
function Estimated.join(items, delimiters...)
    items isa IO && !isempty(delimiters) && return nothing
    is_exact = type_is_concrete(estimated_eltype(items)) && type_is_concrete(typeof(delimiters))
    is_exact || return some_value(AbstractString)
    return items isa Generator ? gathered_from(items, String, AbstractString) : some_value(String)
end

# Julia infers these whatever they are given.
Estimated.string(a, b, others...) = some_value(String)
Estimated.repr(x) = some_value(String)
Estimated.sprint(f, args...) = some_value(String)
Estimated.bitstring(x) = some_value(String)
Estimated.basename(path) = some_value(String)
Estimated.first(s::String, n) = some_value(String)
Estimated.last(s::String, n) = some_value(String)
Estimated.split(s::Union{String,SubString{String}}, separator) = some_value(Vector{SubString{String}})
Estimated.readlines(source) = some_value(Vector{String})
Estimated.parse(::Type{T}, text) where {T<:Union{BitInteger,IEEEFloat}} = some_value(T)
Estimated.digits(n) = some_value(Vector{Int})
Estimated.ndigits(n) = some_value(Int)
Estimated.count_ones(n) = some_value(Int)
Estimated.nameof(x) = some_value(Symbol)
Estimated.append!(a::Vector, items...) = a
# Julia keeps the type of a step only if the first could already be the end.
Estimated.popfirst!(s::Stateful{I,Step}) where {I,Step} = (Nothing <: return_type(iterate, I) ? some_value(Step) : s.next)[1]
Estimated.pop!(::Set{T}, x) where {T} = some_value(T)
Estimated.setdiff(s::Set, others...) = s
Estimated.print(items...) = nothing
Estimated.println(items...) = nothing

# And these only if it knows the type of one argument, since it has more methods for them.
function if_known end
Estimated.if_known(x, ::Type{T}) where {T} = type_is_concrete(typeof(x)) ? some_value(T) : some_value(Any)
Estimated.lpad(x, width, padding...) = if_known(x, String)
Estimated.rpad(x, width, padding...) = if_known(x, String)
Estimated.startswith(s, prefix) = if_known((s, prefix), Bool)
Estimated.endswith(s, suffix) = if_known((s, suffix), Bool)
Estimated.Char(::Type{Char}, code) = if_known(code, Char)
