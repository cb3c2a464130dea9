# Masks and arrays of CartesianIndex that stand among other indices, and each cover several dimensions.

dimensions_covered(index) = 1
dimensions_covered(mask::AbstractArray{Bool}) = ndims(mask)
dimensions_covered(::AbstractArray{CartesianIndex{N}}) where {N} = N

is_wide(index) = index isa AbstractArray{<:CartesianIndex} || dimensions_covered(index) !== 1
has_wide_index(indices::Tuple) = fold_tuple((found, index) -> found | is_wide(index), false, indices)

function wide_indices_fit(dims, indices::Tuple)
    covered = covered_sizes(dims, indices)
    element_count(map(element_count, covered)) == element_count(dims) || return false
    return all(map((own, index) -> checkbounds(Bool, LinearIndices(own), index), covered, indices))
end

"The linear indices of what `indices` select, in the shape of the selection."
function wide_positions(a, indices::Tuple)
    covered = covered_sizes(size(a), indices)
    narrow = map(narrowed_index, covered, indices)
    merged_size = map(element_count, covered)
    check(element_count(merged_size) == length(a), throw_bounds_error, a, indices)
    return reshape(1:int_length(a), merged_size)[narrow...]
end

"For each index, the lengths of the dimensions that it covers."
covered_sizes(dims, ::Tuple{}) = ()
function covered_sizes(dims, indices::Tuple)
    own = padded_like(dims, ntuple(identity, Val(dimensions_covered(indices[1]))))
    later = fold_tuple((left, _) -> trailing(left), dims, own)
    return (own, covered_sizes(later, tail(indices))...)
end

narrowed_index(dims, index) = is_wide(index) ? to_linear_index(LinearIndices(dims), index) : index
