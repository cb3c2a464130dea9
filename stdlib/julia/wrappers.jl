# The small types that hold one or two values: Val, Pair, Ref and Some.

"`Val(x)` carries `x` in its type, so that methods can be chosen by it."
struct Val{x} end

Val(x) = new(Val{x})

"`first => second`."
struct Pair{A,B}
    first::A
    second::B
end

const => = Pair

first(p::Pair) = getfield(p, 1)
last(p::Pair) = getfield(p, 2)
getindex(p::Pair, i::Integer) = getfield(p, Int(i))
iterate(p::Pair, i::Int = 1) = i > 2 ? nothing : (getfield(p, i), i + 1)
indexed_iterate(p::Pair, i::Int, state = 1) = (getfield(p, i), add_int(i, 1))
to_tuple(p::Pair) = (p.first, p.second)
length(::Pair) = 2
firstindex(::Pair) = 1
lastindex(::Pair) = 2
eltype(::Type{Pair{A,B}}) where {A,B} = Union{A,B}
reverse(p::Pair{A,B}) where {A,B} = Pair{B,A}(p.second, p.first)

==(a::Pair, b::Pair) = (a.first == b.first) & (a.second == b.second)
isequal(a::Pair, b::Pair) = isequal(a.first, b.first) && isequal(a.second, b.second)
function isless(a::Pair, b::Pair)
    is_tied = isequal(a.first, b.first)
    by_first = isless(a.first, b.first)
    return ifelse(is_tied, isless(a.second, b.second), by_first)
end

convert(::Type{Pair{A,B}}, p::Pair) where {A,B} = p isa Pair{A,B} ? p : Pair{A,B}(p.first, p.second)

function promote_rule(::Type{Pair{A,B}}, ::Type{Pair{C,D}}) where {A,B,C,D}
    Pair{promote_type(A, C),promote_type(B, D)}
end

"A box for one value, which `r[]` reads and `r[] = x` replaces."
abstract type Ref{T} end

mutable struct RefValue{T} <: Ref{T}
    x::T
    RefValue{T}() where {T} = new{T}()
    RefValue{T}(x) where {T} = new{T}(x)
end

RefValue(x) = Ref(x)
Ref(x) = new(RefValue{typeof(x)}, x)
Ref{T}() where {T} = RefValue{T}()
Ref{T}(x) where {T} = RefValue{T}(x)

getindex(r::RefValue) = getfield(r, :x)
setindex!(r::RefValue, x) = (r.x = x; r)
isassigned(r::RefValue) = isdefined(r, :x)
iterate(r::Ref) = (r[], nothing)
iterate(::Ref, state) = nothing
length(::Ref) = 1
size(::Ref) = ()
IteratorSize(::Type{<:Ref}) = HasShape{0}()
axes(::Ref) = ()
ndims(::Union{Ref,Type{<:Ref}}) = 0
eltype(::Type{<:Ref{T}}) where {T} = T
convert(::Type{Some{T}}, x::Some) where {T} = Some{T}(convert(T, x.value))
convert(::Type{Ref{T}}, x) where {T} = x isa Ref{T} ? x : RefValue{T}(x)

"Marks a value as present, even if it is `nothing`."
struct Some{T}
    value::T
end

Some(::Type{T}) where {T} = Some{Type{T}}(T)
==(a::Some, b::Some) = a.value == b.value
isequal(a::Some, b::Some) = isequal(a.value, b.value)
promote_rule(::Type{Some{T}}, ::Type{Some{S}}) where {T,S} = S <: T ? Some{T} : Union{}

isnothing(x) = x === nothing
notnothing(x) = x === nothing ? throw_argument_error("nothing passed to notnothing") : x

"The first argument that is not `nothing`, taken out of its `Some` if it has one."
something() = throw_argument_error("No value arguments present")
something(x, rest...) = x === nothing ? something(rest...) : x isa Some ? x.value : x
