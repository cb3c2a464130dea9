# An array as a vector of its rows, columns or other slices.

"The views of `parent` along some dimensions. For each of its own, `slicemap` has `:` or which index of a slice sets it."
struct Slices{P,SM,AX,S,N} <: AbstractArray{S,N}
    parent::P
    slicemap::SM
    axes::AX
end

const RowSlices{P,AX,S} = Slices{P,Tuple{Int,Colon},AX,S,1}
const ColumnSlices{P,AX,S} = Slices{P,Tuple{Colon,Int},AX,S,1}

function slices_of(a, slicemap, counts::NTuple{N,Int}) where {N}
    S = return_type(slice_at, typeof(a), typeof(slicemap), typeof(counts))
    return new(Slices{typeof(a),typeof(slicemap),NTuple{N,OneTo{Int}},S,N}, a, slicemap, map(OneTo, counts))
end

slice_at(a, slicemap, at) = view(a, map(m -> m isa Colon ? m : length(at) == 1 ? at[1] : at[m], slicemap)...)

size(s::Slices) = map(length, s.axes)
parent(s::Slices) = s.parent
function getindex(s::Slices{P,SM,AX,S,N}, at::Vararg{Int,N}) where {P,SM,AX,S,N}
    checkbounds(s, at...)
    return slice_at(s.parent, s.slicemap, at)
end
setindex!(s::Slices{P,SM,AX,S,N}, x, at::Vararg{Int,N}) where {P,SM,AX,S,N} = setindex!(s[at...], x, :)

"The rows of a matrix, as views."
eachrow(a::AbstractMatrix) = slices_of(a, (1, :), (size(a, 1),))
eachrow(a::AbstractVector) = eachrow(reshape(a, length(a), 1))

"The columns of a matrix, as views."
eachcol(a::AbstractMatrix) = slices_of(a, (:, 1), (size(a, 2),))
eachcol(a::AbstractVector) = eachcol(reshape(a, length(a), 1))

"The views of `a` at each index of the dimensions `dims`. Unless `drop`, the other dimensions stay, with length 1."
@constprop function eachslice(a::AbstractArray; dims::Union{Integer,Tuple}, drop::Bool = true)
    check(all(d -> 1 <= d <= ndims(a), dims), throw_dimension_mismatch, roughly("A doesn't have that many dimensions"))
    dims isa Integer && drop && return slices_of(a, indices_with(size(a), Int(dims), 1), (size(a, dims),))
    check(allunique(dims), throw_dimension_mismatch, roughly("slice dimensions must be unique"))
    every = ntuple(identity, Val(ndims(a)))
    slicemap = map(d -> d in dims ? (drop ? findfirst(==(d), (dims...,))::Int : d) : (:), every)
    drop && return slices_of(a, slicemap, map(d -> size(a, d), (dims...,)))
    return slices_of(a, slicemap, map(d -> d in dims ? size(a, d) : 1, every))
end

"Calls `f` on each slice that spans the dimensions `dims`, and joins the results along the others."
function mapslices(f, a::AbstractArray; dims)
    # Each count of dimensions gives the slices another type.
    rank = dims isa Union{Integer,Tuple} ? length(dims) : ndims(a)
    spanned = unique!(sort!(vec(collect(Int, dims))))
    check(all(in(1:ndims(a)), spanned), throw_argument_error, roughly("mapslices: dimension out of range"))
    length(spanned) == rank || (rank = length(spanned))
    rank == 1 && return map_slices_of_rank(f, a, spanned, Val(1))
    rank == 2 && return map_slices_of_rank(f, a, spanned, Val(2))
    rank == ndims(a) && return map_slices_of_rank(f, a, spanned, Val(ndims(a)))
    return unsupported("mapslices over more than two dimensions, unless over all")
end

function map_slices_of_rank(f, a, spanned, rank)
    all_dims = ntuple(identity, Val(ndims(a)))
    slice_size = ntuple(k -> size(a, spanned[k]), rank)
    block(at, dims) = map(d -> d in spanned ? (1:dims[d]) : (at[d]:at[d]), all_dims)
    corners = CartesianIndices(reduced_size(size(a), spanned))
    spacing = split_size(a, spanned[1])[1]
    line(at) = range(linear_index(size(a), at.I); step = spacing, length = slice_size[1])
    slice(at) = rank isa Val{1} && a isa Array ? (spacing == 1 ? a[first(line(at)):last(line(at))] : a[line(at)]) : reshape(a[block(at, size(a))...], slice_size)
    results = [as_array(f(slice(at))) for at in corners]
    sample = first(results)
    dims = map(d -> d in spanned ? size(sample, findfirst(==(d), spanned)::Int) : size(a, d), all_dims)
    joined = sample isa BitArray ? new_bits(dims) : new_array(eltype(sample), dims)
    for at in corners
        joined[block(at, dims)...] = results[at]
    end
    return joined
end

as_array(x) = x isa AbstractArray ? x : [x]
