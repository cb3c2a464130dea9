# Broadcasts over an array whose type has a style of its own, through which the program makes the result.

abstract type BroadcastStyle end
abstract type AbstractArrayStyle{N} <: BroadcastStyle end

struct ArrayStyle{A<:AbstractArray} <: AbstractArrayStyle{Any} end
struct DefaultArrayStyle{N} <: AbstractArrayStyle{N} end

BroadcastStyle(::Type{T}) where {T<:Union{AbstractArray,Number}} = DefaultArrayStyle{ndims(T)}()

"A broadcast as the program sees it. `node` is what the library evaluates."
struct StyledBroadcast{Style,F,Args,Node} <: Broadcasted{Style}
    style::Style
    f::F
    args::Args
    node::Node
end

operand(styled::StyledBroadcast) = styled.node
arguments_of(node::UnaryBroadcast) = (node.a,)
arguments_of(node::BinaryBroadcast) = (node.a, node.b)
arguments_of(node::GeneralBroadcast) = node.args

"The style that the program gives to the leaves, if it gives one."
function with_leaf_style(sofar, leaf)
    has_own_method(BroadcastStyle, typeof(leaf)) || return sofar
    style = BroadcastStyle(typeof(leaf))
    (sofar === nothing || sofar === style) && return style
    has_own_method(BroadcastStyle, sofar, style) && return BroadcastStyle(sofar, style)
    has_own_method(BroadcastStyle, style, sofar) && return BroadcastStyle(style, sofar)
    return unsupported("a broadcast over two styles with no rule between them")
end

"The style of the program's, fitted to the number of dimensions of the result."
function fitted_style(style, node)
    style isa AbstractArrayStyle || unsupported("a style of broadcast that is not an `AbstractArrayStyle`")
    style isa AbstractArrayStyle{Any} && return style
    rank = length(fold_leaves(with_leaf_size, (), node))
    plain = DefaultArrayStyle{rank}()
    (has_own_method(BroadcastStyle, style, plain) || has_own_method(BroadcastStyle, plain, style)) &&
        unsupported("a rule between a style of broadcast and `DefaultArrayStyle`")
    return style isa AbstractArrayStyle{rank} ? style : typeof(style)(Val(rank))
end

as_styled(style, leaf) = leaf
as_styled(style, leaf::Scalar) = leaf.value

function as_styled(style, node::Broadcasted)
    args = map(arg -> as_styled(style, arg), arguments_of(node))
    has_own_method(broadcasted, style, node.f, args...) && unsupported("a method of `broadcasted` for a style")
    return new(StyledBroadcast{typeof(style),Typeof(node.f),typeof(args),typeof(node)}, style, node.f, args, node)
end

materialize_styled(style, node) = copy(as_styled(fitted_style(style, node), node))
materialize(styled::StyledBroadcast) = copy(styled)

# These take any broadcast, so that a method of the program's for one style is more specific.
size(bc::Broadcasted) = fold_leaves(with_leaf_size, (), operand(bc))
axes(bc::Broadcasted) = map(OneTo, size(bc))
axes(bc::Broadcasted, d::Integer) = axes(bc)[d]
length(bc::Broadcasted) = prod(size(bc))
ndims(bc::Broadcasted) = length(size(bc))
instantiate(bc::Broadcasted) = bc
copyto!(result::AbstractArray, bc::Broadcasted) = materialize_plainly!(result, operand(bc))

function copy(bc::Broadcasted)
    bc isa StyledBroadcast || return materialize(bc)
    values = materialize_plainly(bc.node)
    result = similar(bc, eltype(values))
    return copyto!(result, has_own_method(copyto!, result, bc) ? bc : values)
end

function similar(bc::Broadcasted, ::Type{T}) where {T}
    has_own_method(similar, bc, T, axes(bc)) || unsupported("a style of broadcast with no method of `similar`")
    return similar(bc, T, axes(bc))
end

function iterate(bc::Broadcasted, (values, i) = (materialize_plainly(operand(bc)), 1))
    return i > length(values) ? nothing : (values[i], (values, i + 1))
end

IteratorEltype(::Type{<:Broadcasted}) = EltypeUnknown()
IteratorSize(::Type{B}) where {B<:Broadcasted} = HasShape{length(type_parameters(return_type(size, B)))}()
keys(bc::Broadcasted) = ndims(bc) == 1 ? axes(bc, 1) : CartesianIndices(axes(bc))
reduction(f, op, bc::Broadcasted, init, dims::Union{Integer,Tuple,AbstractVector}) = reduction(f, op, collect(bc), init, dims)
collect(bc::Broadcasted) = collect(materialize_plainly(operand(bc)))
