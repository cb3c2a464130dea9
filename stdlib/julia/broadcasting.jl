# Broadcasting. A dotted expression becomes a tree of calls whose leaves are arrays, tuples and scalars. Each column
# of the result is then one plain loop, in which every array leaf is read at consecutive places.

"A call that waits to be evaluated for each element. One and two arguments need no tuple, so trees nest less."
abstract type Broadcasted{Style} end

struct UnaryBroadcast{F,A} <: Broadcasted{Nothing}
    f::F
    a::A
end

struct BinaryBroadcast{F,A,B} <: Broadcasted{Nothing}
    f::F
    a::A
    b::B
end

struct GeneralBroadcast{F,T} <: Broadcasted{Nothing}
    f::F
    args::T
end

"A leaf that is the same for every element."
struct Scalar{T}
    value::T
end

scalar(x) = new(Scalar{Typeof(x)}, x)
call_node(f, a) = new(UnaryBroadcast{Typeof(f),typeof(a)}, f, a)
call_node(f, a, b) = new(BinaryBroadcast{Typeof(f),typeof(a),typeof(b)}, f, a, b)
general_node(f, args) = new(GeneralBroadcast{Typeof(f),typeof(args)}, f, args)

broadcasted(f, a) = call_node(f, operand(a))
broadcasted(f, a, b) = call_node(f, operand(a), operand(b))
broadcasted(f, args...) = general_node(f, map(operand, args))

"What stands for `x` in a broadcast. A type of one's own gives `Ref(x)` to count as a scalar."
broadcastable(x) = collect(x)
broadcastable(x::Union{AbstractArray,Tuple,Number,AbstractChar,Ref,Broadcasted}) = x
function broadcastable(
    x::Union{AbstractString,Symbol,Function,Type,Nothing,Missing,Pair,Val,Enum,IO,UndefInitializer,RoundingMode,Regex,
        CartesianIndex,Ordering,AbstractRNG},
)
    return scalar(x)
end
function broadcastable(::Union{AbstractDict,NamedTuple})
    throw_argument_error("broadcasting over dictionaries and `NamedTuple`s is reserved")
end

function operand(x)
    y = broadcastable(x)
    y isa Union{Ref,AbstractArray{<:Any,0}} && return scalar(y[])
    y isa Union{AbstractArray,Tuple,Broadcasted,Scalar} && return y
    has_own_method(axes, y) && unsupported("broadcasting over what has axes but is not an array")
    y isa Number || !has_own_method(BroadcastStyle, typeof(y)) || unsupported("a style of broadcast for what is not an array")
    return scalar(y)
end

@inline fold_leaves(op, total, leaf) = op(total, leaf)
@inline fold_leaves(op, total, ::Scalar) = total
@inline fold_leaves(op, total, node::UnaryBroadcast) = fold_leaves(op, total, node.a)
@inline fold_leaves(op, total, node::BinaryBroadcast) = fold_leaves(op, fold_leaves(op, total, node.a), node.b)
@inline fold_leaves(op, total, node::GeneralBroadcast) =
    fold_tuple((t, arg) -> fold_leaves(op, t, arg), total, node.args)

@inline map_leaves(g, leaf) = g(leaf)
@inline map_leaves(g, leaf::Scalar) = leaf
@inline map_leaves(g, node::UnaryBroadcast) = call_node(node.f, map_leaves(g, node.a))
@inline map_leaves(g, node::BinaryBroadcast) = call_node(node.f, map_leaves(g, node.a), map_leaves(g, node.b))
@inline map_leaves(g, node::GeneralBroadcast) = general_node(node.f, map(arg -> map_leaves(g, arg), node.args))

@inline value_at(leaf, i::Int) = leaf[i]
@inline value_at(leaf::Tuple, i::Int) = length(leaf) == 1 ? leaf[1] : leaf[i]
@inline value_at(leaf::Scalar, i::Int) = leaf.value
@inline value_at(node::UnaryBroadcast, i::Int) = node.f(value_at(node.a, i))
@inline value_at(node::BinaryBroadcast, i::Int) = node.f(value_at(node.a, i), value_at(node.b, i))
@inline value_at(node::GeneralBroadcast, i::Int) = node.f(values_at(node.args, i)...)

values_at(::Tuple{}, i::Int) = ()
@inline values_at(args::Tuple, i::Int) = (value_at(args[1], i), values_at(tail(args), i)...)
values_at(args::VarTuple, i::Int) = map(arg -> value_at(arg, i), args)

leaf_size(leaf) = leaf isa Tuple ? (length(leaf),) : size(leaf)
with_leaf_size(dims, leaf) = common_size(dims, leaf_size(leaf))

function common_size(a::Tuple, b::Tuple)
    a === () && return b
    b === () && return a
    m = a[1]
    n = b[1]
    check((m == n) | (m == 1) | (n == 1), throw_no_common_size, m, n)
    return (ifelse(m == 1, n, m), common_size(tail(a), tail(b))...)
end

@noinline function throw_no_common_size(m, n)
    sizes = "a has axes Base.OneTo($m) and b has axes Base.OneTo($n)"
    throw_dimension_mismatch("arrays could not be broadcast to a common size: " * sizes)
end

"The leaf whose kind the result has: an array, else the tuple that sets its length."
leading_leaf(sofar, leaf) = sofar isa Union{Nothing,Tuple{Any}} || leaf isa AbstractArray ? leaf : sofar

"Evaluates a broadcast."
materialize(x) = x
function materialize(node::Broadcasted)
    style = fold_leaves(with_leaf_style, nothing, node)
    return style === nothing ? materialize_plainly(node) : materialize_styled(style, node)
end

function materialize_plainly(node)
    model = fold_leaves(leading_leaf, nothing, node)
    model === nothing && return value_at(node, 1)
    dims = fold_leaves(with_leaf_size, (), node)
    model isa VarTuple && return to_tuple([value_at(node, i) for i in 1:dims[1]])
    model isa Tuple && return ntuple(i -> value_at(node, i), Val(length(model)))
    model isa Structured && return materialize_structured(node)
    R = return_type(value_at, typeof(node), Int)
    gathered = store_broadcast!(blank_array(gathering_type(R, node), dims), node)
    estimate = estimated_result(value_at, typeof(node), Int)
    D = eltype_if_empty(estimate, R)
    result = D !== eltype(gathered) && isempty(gathered) ? new_array(D, dims) : unstaged(gathered, R)
    return noting_guess(result isa Array{Bool} ? as_bits(result) : result, estimate)
end

"Evaluates a broadcast into `result`."
function materialize!(result::AbstractArray, x)
    node = operand(x)
    style = fold_leaves(with_leaf_style, nothing, node)
    style === nothing || !(node isa Broadcasted) || return copyto!(result, as_styled(fitted_style(style, node), node))
    return materialize_plainly!(result, node)
end

function materialize_plainly!(result, node)
    dims = fold_leaves(with_leaf_size, (), node)
    stretches_to(dims, size(result)) ||
        throw_dimension_mismatch("array could not be broadcast to match destination")
    # A scalar is converted even if it has nowhere to go.
    node isa UnaryBroadcast{typeof(identity),<:Scalar} && isempty(result) && fill!(result, value_at(node, 1))
    if fold_leaves((found, leaf) -> found || might_clobber(result, leaf), false, node)
        place!(result, 0, store_broadcast!(blank_array(eltype(result), size(result)), node))
        return result
    end
    return store_broadcast!(result, node)
end

stretches_to(::Tuple{}, to) = true
stretches_to(dims::Tuple, to) = ((dims[1] == 1) | (dims[1] == leading(to))) & stretches_to(tail(dims), trailing(to))

function store_broadcast!(result, node)
    n = length(result)
    n == 0 && return result
    if ndims(result) <= 1 || fold_leaves((all_do, leaf) -> all_do && spans(leaf, n), !is_block(result), node)
        store_column!(result, 0, map_leaves(leaf -> column_of(leaf, 0, int_length(leaf), n), node), n)
        return result
    end
    rows = size(result, 1)
    at = map(_ -> 1, size(result))
    for before in 0:rows:n-1
        store_column!(result, before, column_at(node, at, rows), rows)
        at = (1, next_subscripts(tail(at), tail(size(result)))...)
    end
    return result
end

"Whether the leaf lets a result of `n` elements be treated as one long column."
spans(leaf, n::Int) = !(leaf isa RowVector) && (leaf isa Tuple || is_linear(leaf)) && length(leaf) == n

function column_at(node, at, rows::Int)
    return map_leaves(node) do leaf
        dims = leaf_size(leaf)
        top = map(min, padded_like(at, dims), dims)
        leaf isa Tuple || is_linear(leaf) || is_block(leaf) || return SubscriptedColumn(leaf, tail(top), Int(dims[1] != 1))
        column_of(leaf, linear_index(dims, top) - 1, dims[1], rows)
    end
end

"`rows` values from the `height` elements of the leaf after its first `before`. A single element repeats."
@inline function column_of(leaf, before::Int, height::Int, rows::Int)
    leaf isa RowVector && return scalar(leaf[before+1])
    elements = column_after(leaf, before)
    elements === nothing && return SpacedColumn(leaf, before + 1, Int(height != 1))
    return height == rows ? elements : repeated_first(elements, rows)
end

@noinline repeated_first(elements::Unchecked{T}, count::Int) where {T} =
    unchecked(fill!(new_vector(T, count), elements[1]))

struct SpacedColumn{A}
    source::A
    start::Int
    spacing::Int
end

@inline value_at(column::SpacedColumn, i::Int) = column.source[column.start+column.spacing*(i-1)]

"A column of an array that would divide to find an element by one index."
struct SubscriptedColumn{A,T}
    source::A
    later::T
    spacing::Int
end

@inline value_at(column::SubscriptedColumn, i::Int) = column.source[1+column.spacing*(i-1), column.later...]

function store_column!(result, before::Int, column, rows::Int)
    elements = column_after(result, before)
    for i in 1:rows
        x = value_at(column, i)
        elements === nothing ? (result[before+i] = x) : (elements[i] = x)
    end
    return nothing
end

function store_column!(result::EvenView{T,N,<:BufferArray}, before::Int, column, rows::Int) where {T,N}
    is_contiguous(result) && return invoke(store_column!, Tuple{Any,Int,Any,Int}, result, before, column, rows)
    # The first and the last place are checked, since the parent may have shrunk.
    place = position_in_parent(result, before + 1)
    checkbounds(result.parent, place)
    checkbounds(result.parent, position_in_parent(result, before + rows))
    elements = unchecked(result.parent)
    for i in 1:rows
        elements[place] = value_at(column, i)
        place += result.stride1
    end
    return nothing
end

"`f.(args...)`."
broadcast(f, args...) = materialize(broadcasted(f, args...))

"`result .= f.(args...)`."
broadcast!(f, result, args...) = materialize!(result, broadcasted(f, args...))

"A dotted operator as a value, such as `.+`."
struct BroadcastFunction{F} <: Function
    f::F
end

(dotted::BroadcastFunction)(args...) = broadcast(dotted.f, args...)
show(io::IO, dotted::BroadcastFunction) = show_call(io, "Base.Broadcast.BroadcastFunction", (dotted.f,))
