# What Julia's inference would find, where a program can tell: the element type of an empty result, and the
# size, and so the order, of a table that is made from a generator. Inference here finds more.

"Whether Julia would fail to infer the elements."
is_vague_source(itr) = IteratorEltype(itr) isa HasEltype && eltype(itr) === Any
is_vague_source(g::Generator) = is_vague(g.f, is_vague_source(g.iter))
is_vague_source(f::Filter) = is_vague_source(f.itr)
is_vague_source(f::Flatten) = is_vague_source(f.it)

# Whether Julia would size a table for elements that turned out to be `T`s, though the open world did not infer them.
function julia_infers_more(itr, ::Type{T}) where {T}
    is_open_world() && itr isa Generator && haslength(itr) && !is_vague_source(itr) || return false
    T <: Pair ? type_is_concrete(fieldtype(T, 1)) && type_is_concrete(fieldtype(T, 2)) : type_is_concrete(T)
end

"""
The element type that Julia gives an empty result of `itr`, whose elements are inferred here to be `R`s.
A second type of result slows all the code that takes it, so one is not made for a typed collection with no filter.
"""
function eltype_if_empty(itr, ::Type{R}) where {R}
    D = declared_eltype(itr, R)
    may_be_empty = !haslength(itr) || (itr isa Generator && is_vague_source(itr.iter))
    return D === R && may_be_empty && is_vague_source(itr) ? Any : D
end

"Values of the very types that came from an array of abstract type keep that type, since Julia knows no more of them."
declared_eltype(itr, ::Type{R}) where {R} = R
declared_eltype(f::Filter, ::Type{R}) where {R} = declared_eltype(f.itr, R)
declared_eltype(g::Generator, ::Type{R}) where {R} = declared_eltype(g.iter, R)
function declared_eltype(a::AbstractArray{T}, ::Type{R}) where {T,R}
    return !type_is_concrete(T) && R === inferred_eltype(a) ? T : R
end
