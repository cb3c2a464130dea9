# An array as a vector of its rows, columns or other slices.

"The views of `parent` along one dimension. `slicemap` has 1 for that dimension, and `:` for the others."
struct Slices{P,SM,AX,S,N} <: AbstractArray{S,N}
    parent::P
    slicemap::SM
    axes::AX
end

const RowSlices{P,AX,S} = Slices{P,Tuple{Int,Colon},AX,S,1}
const ColumnSlices{P,AX,S} = Slices{P,Tuple{Colon,Int},AX,S,1}

function slices_of(a, slicemap, count::Int)
    S = return_type(slice_at, typeof(a), typeof(slicemap), Int)
    return new(Slices{typeof(a),typeof(slicemap),Tuple{OneTo{Int}},S,1}, a, slicemap, (OneTo(count),))
end
slice_at(a, slicemap, i::Int) = view(a, map(m -> m isa Colon ? m : i, slicemap)...)

size(s::Slices) = map(length, s.axes)
parent(s::Slices) = s.parent
getindex(s::Slices, i::Int) = slice_at(s.parent, s.slicemap, i)
setindex!(s::Slices, x, i::Int) = copyto!(s[i], x)

"The rows of a matrix, as views."
eachrow(a::AbstractMatrix) = slices_of(a, (1, :), size(a, 1))
eachrow(a::AbstractVector) = eachrow(reshape(a, length(a), 1))

"The columns of a matrix, as views."
eachcol(a::AbstractMatrix) = slices_of(a, (:, 1), size(a, 2))
eachcol(a::AbstractVector) = eachcol(reshape(a, length(a), 1))

"The views of `a` at each index of dimension `dims`."
@constprop function eachslice(a::AbstractArray; dims, drop = true)
    dims isa Integer && drop || unsupported("eachslice with several dimensions, or with drop = false")
    check(1 <= dims <= ndims(a), throw_dimension_mismatch, "A doesn't have that many dimensions")
    return slices_of(a, indices_with(size(a), Int(dims), 1), size(a, dims))
end

"Calls `f` on each slice that spans the dimensions `dims`, and joins the results along the others."
function mapslices(f, a::AbstractArray; dims)
    # Each count of dimensions gives the slices another type.
    rank = dims isa Union{Integer,Tuple} ? length(dims) : ndims(a)
    spanned = sort!(vec(collect(Int, dims)))
    length(spanned) == rank || (rank = length(spanned))
    rank == 1 && return map_slices_of_rank(f, a, spanned, Val(1))
    rank == 2 && return map_slices_of_rank(f, a, spanned, Val(2))
    return unsupported("mapslices over more than two dimensions")
end

function map_slices_of_rank(f, a, spanned, rank)
    all_dims = ntuple(identity, Val(ndims(a)))
    slice_size = ntuple(k -> size(a, spanned[k]), rank)
    block(at, dims) = map(d -> d in spanned ? (1:dims[d]) : (at[d]:at[d]), all_dims)
    corners = CartesianIndices(reduced_size(size(a), spanned))
    results = [as_array(f(reshape(a[block(at, size(a))...], slice_size))) for at in corners]
    sample = first(results)
    dims = map(d -> d in spanned ? size(sample, findfirst(==(d), spanned)::Int) : size(a, d), all_dims)
    joined = new_array(eltype(sample), dims)
    for at in corners
        joined[block(at, dims)...] = results[at]
    end
    return joined
end

as_array(x) = x isa AbstractArray ? x : [x]
