# Joining arrays. A part that is not an array is one element. Parts come as a tuple or as a vector.

part_eltype(part) = part isa AbstractArray ? eltype(part) : typeof(part)
part_eltype(::UniformScaling) = unsupported("`I` in a concatenation of this form")
part_size(part, d::Int) = part isa AbstractArray ? size(part, d) : 1
part_ndims(part) = part isa AbstractArray ? ndims(part) : 0
part_length(part) = part isa AbstractArray ? int_length(part) : 1

joined_eltype(parts) = fold((T, part) -> promote_type(T, part_eltype(part)), Union{}, parts)
joined_eltype(parts::Union{AbstractVector{<:AbstractArray{T}},Tuple{Vararg{AbstractArray{T}}}}) where {T} = T

"The most dimensions that a part has, and at least `least`, as a `Val`."
joined_rank(parts, least::Val) = fold(higher_rank, least, parts)
higher_rank(rank::Val, part) = rank
higher_rank(::Val{N}, ::AbstractArray{T,M}) where {N,T,M} = Val{M > N ? M : N}()

"An array of the first part's kind."
function new_joined(::Type{T}, parts, dims) where {T}
    model = isempty(parts) ? nothing : first(parts)
    return model isa AbstractArray ? blank_like(model, T, dims) : blank_array(T, dims)
end

"Copies the parts' elements to `result`, one part after another."
function place_all!(result, parts)
    fold(0, parts) do before, part
        part isa AbstractArray ? place!(result, before, part) : (result[before+1] = part)
        before + part_length(part)
    end
    return result
end

"Copies `part` to the block of `result` that follows the subscripts `corner`."
function place_block!(result, corner::Tuple, part)
    if part isa AbstractArray
        ranges = ntuple(d -> corner[d]+1:corner[d]+size(part, d), Val(ndims(result)))
        scatter!(result, part, ranges)
    else
        result[map(i -> i + 1, corner)...] = part
    end
    return nothing
end

part_rank(part) = part isa AbstractArray ? ndims(part) : 1
is_scalar_part(part) = !(part isa AbstractArray)
stretches_in_cat(part) = is_scalar_part(part) || isempty(part)

"The size in dimension `k` of the first part that has that dimension."
function first_size(parts, k::Int)
    found = fold((n, part) -> n < 0 && part_rank(part) >= k ? part_size(part, k) : n, -1, parts)
    return found < 0 ? 1 : found
end

"""
Joins the parts along dimension `d` in an array of `N` dimensions. A part that `can_stretch` accepts stretches over the dimensions
that it lacks: over those before `d`, and over later ones until some part has had them.
"""
@constprop function join_along(::Type{T}, parts, d::Int, rank::Val{N}, can_stretch = N > 2 ? stretches_in_cat : is_scalar_part) where {T,N}
    total = fold((n, part) -> n + part_size(part, d), 0, parts)
    dims = ntuple(k -> k == d ? total : k < d || k == 1 ? part_size(first(parts), k) : first_size(parts, k), rank)
    fold(1, parts) do reached, part
        for k in 1:N
            is_stretched = can_stretch(part) && k > max(part_rank(part), 1) && (k < d || k > reached)
            agrees = k == d || part_size(part, k) == dims[k] || is_stretched
            are_vectors = parts isa Tuple{Vararg{Vector{T}}}
            are_vectors && check(agrees, throw_dimension_mismatch, "vectors must have same lengths")
            # Julia lists the sizes of all the parts.
            parts isa Tuple{Any,Any} || check(agrees, throw_dimension_mismatch, roughly("the sizes of the parts must match"))
            check(agrees, throw_unequal_parts, N <= 2 && parts isa Tuple{AbstractArray,AbstractArray}, k, dims[k], part_size(part, k))
        end
        max(reached, part_rank(part))
    end
    result = new_joined(T, parts, dims)
    d == N && (N <= 2 || eltype(parts) <: AbstractArray) && return place_all!(result, parts)
    fold(0, parts) do before, part
        block = part isa AbstractArray ? part : fill(part, ntuple(k -> k == d ? 1 : dims[k], rank))
        isempty(block) || place_block!(result, ntuple(k -> k == d ? before : 0, rank), block)
        before + part_size(part, d)
    end
    return result
end

@noinline function throw_unequal_parts(are_matrices::Bool, d, expected, found)
    are_matrices || throw_dimension_mismatch("mismatch in dimension $d (expected $expected got $found)")
    lines = d == 1 ? "rows" : "columns"
    throw_dimension_mismatch("number of $lines of each array must match (got ($expected, $found))")
end

function join_rows(::Type{T}, parts) where {T}
    rank = joined_rank(parts, Val(1))
    rank isa Val{1} || return join_along(T, parts, 1, rank)
    count = fold((n, part) -> n + part_length(part), 0, parts)
    return place_all!(new_joined(T, parts, (count,)), parts)
end
join_columns(::Type{T}, parts) where {T} = join_along(T, parts, 2, joined_rank(parts, Val(2)))

"The parts one below another, as in `[a; b]`."
vcat(parts...) = isempty(parts) ? new_vector(Any, 0) : join_rows(joined_eltype(parts), parts)
typed_vcat(::Type{T}, parts...) where {T} = join_rows(T, parts)

"The parts side by side, as in `[a b]`."
function hcat(parts...)
    isempty(parts) && return new_vector(Any, 0)
    T = joined_eltype(parts)
    result = typed_hcat(T, parts...)
    # Vectors of one loose type join as a comprehension would, in the type that their elements have.
    is_loose = !type_is_concrete(T) && parts isa Tuple{Vararg{Vector{T}}}
    return is_loose && !isempty(result) ? map(identity, result) : result
end
function typed_hcat(::Type{T}, parts...) where {T}
    result = join_columns(T, parts)
    # Row vectors of one kind, and numbers, join into another.
    parts isa Tuple{Vararg{Number}} && return result
    parts isa Tuple{Vararg{Union{Number,Adjoint{<:Number,<:AbstractVector}}}} && return adjoint(conj(vec(result)))
    return parts isa Tuple{Vararg{Union{Number,Transpose{<:Number,<:AbstractVector}}}} ? transpose(vec(result)) : result
end

"The parts joined along the dimension `dims`."
@constprop function cat(parts...; dims)
    dims isa Union{Integer,Val} || return join_diagonally(joined_eltype(parts), parts, dims)
    least = dims isa Val ? dims : small_rank(Int(dims))
    return join_along(joined_eltype(parts), parts, rank_of(least), joined_rank(parts, least), stretches_in_cat)
end

"Joins the parts along all of the dimensions `along` at once, with zeros around them."
function join_diagonally(::Type{T}, parts, along) where {T}
    rank = joined_rank(parts, small_rank(Int(maximum(along))))
    part_rank(first(parts)) < rank_of(rank) > maximum(along) && unsupported("a diagonal `cat` whose first part has fewer dimensions")
    dims = ntuple(d -> d in along ? sum(part -> part_size(part, d), parts) : part_size(first(parts), d), rank)
    result = fill!(new_joined(T, parts, dims), zero(T))
    fold(map(zero, dims), parts) do corner, part
        for d in 1:length(dims)
            agrees = d in along || part_size(part, d) == dims[d]
            check(agrees, throw_unequal_parts, false, d, dims[d], part_size(part, d))
        end
        place_block!(result, corner, part)
        ntuple(d -> d in along ? corner[d] + part_size(part, d) : 0, rank)
    end
    return result
end

rank_of(::Val{N}) where {N} = N
literal_dims(f, dims::Val) = f === cat ? dims : rank_of(dims)

@constprop function small_rank(n::Int)
    check(n >= 1, throw_argument_error, roughly("All cat dimensions must be positive integers"))
    n <= 4 || unsupported("joining arrays in more than four dimensions")
    return n == 1 ? Val(1) : n == 2 ? Val(2) : n == 3 ? Val(3) : Val(4)
end

"The matrix `[a b; c d]`, given how many parts each row has."
function hvcat(counts, parts...)
    parts isa Tuple{} && return new_vector(Any, 0)
    some_scaling = fold((found, part) -> part isa UniformScaling ? part : found, nothing, distinct(parts))
    some_scaling === nothing || return join_with_identities(counts, parts)
    T = joined_eltype(parts)
    return join_grid(T, counts, parts, T <: Number && parts isa Tuple{Vararg{T}})
end
typed_hvcat(::Type{T}, counts, parts...) where {T} = join_grid(T, counts, parts)

function join_grid(::Type{T}, count::Integer, parts, is_uniform::Bool = false) where {T}
    check(length(parts) % count == 0, throw_argument_error, roughly("the number of arrays is not a multiple of that of the columns"))
    return join_grid(T, fill(Int(count), length(parts) ÷ count), parts)
end
function join_grid(::Type{T}, counts, parts, is_uniform::Bool = false) where {T}
    # Told by types alone, so that a literal of scalars never reaches the code for blocks.
    some_array = fold((found, part) -> part isa AbstractArray ? part : found, nothing, parts)
    some_array === nothing || return join_blocks(T, counts, parts)
    rows = length(counts)
    columns = counts[1]
    is_full = rows * columns == length(parts)
    is_full && all(==(columns), counts) || throw_ragged_rows(!is_full && is_uniform, rows * columns, length(parts))
    by_rows = vector_of(T, parts)
    return tabulated((i, j) -> by_rows[(i-1)*columns+j], by_rows, rows, columns)
end

@noinline function throw_wrong_part_count(expected, found)
    throw_argument_error("argument count does not match specified shape (expected $expected, got $found)")
end

"Julia counts the parts only if they are numbers of one type."
@noinline function throw_ragged_rows(are_counted::Bool, expected::Int, found::Int)
    are_counted && throw_wrong_part_count(expected, found)
    throw_dimension_mismatch(roughly("the rows have mismatched numbers of columns"))
end

function join_blocks(::Type{T}, counts, parts) where {T}
    check(sum(counts) == length(parts), throw_wrong_part_count, sum(counts), length(parts))
    blocks = as_blocks(T, parts, Val(2))
    result = join_along(T, join_runs(T, blocks, counts, 2), 1, Val(2))
    return first(parts) isa AbstractArray ? like(first(parts), result) : result
end

"Each part as an `Array{T,N}`."
function as_blocks(::Type{T}, parts, rank::Val{N}) where {T,N}
    return fold(Array{T,N}[], parts) do blocks, part
        part_ndims(part) <= N || unsupported("a part of an array literal with more dimensions than the literal")
        push!(blocks, place_all!(new_array(T, ntuple(d -> part_size(part, d), rank)), (part,)))
    end
end

"Joins each run of consecutive blocks along dimension `d`, given the lengths of the runs."
function join_runs(::Type{T}, blocks::Vector{Array{T,N}}, counts, d::Int) where {T,N}
    joined = Array{T,N}[]
    before = 0
    for count in counts
        push!(joined, join_along(T, blocks[before+1:before+count], d, Val(N)))
        before += count
    end
    return joined
end

"The array `[a; b;; c; d]`. `shape` is a dimension, the parts along each dimension, or the parts in each slice of each."
@constprop hvncat(d::Int, parts...) = typed_hvncat(isempty(parts) ? Any : joined_eltype(parts), d, parts...)
hvncat(shape::Tuple, row_first::Bool, parts...) = typed_hvncat(joined_eltype(parts), shape, row_first, parts...)
@constprop function typed_hvncat(::Type{T}, d::Int, parts...) where {T}
    d == 0 && unsupported("`hvncat` in no dimensions")
    isempty(parts) && return new_array(T, ntuple(_ -> 0, small_rank(d)))
    return join_along(T, parts, d, joined_rank(parts, small_rank(d)), Returns(false))
end
function typed_hvncat(::Type{T}, shape::Tuple, row_first::Bool, parts...) where {T}
    length(shape) < 2 && unsupported("`hvncat` with a shape of fewer than two dimensions")
    blocks = as_blocks(T, parts, joined_rank(parts, Val(length(shape))))
    sizes = ones(Int, length(blocks))
    for level in 1:length(shape)
        d = row_first && level <= 2 ? 3 - level : level
        if shape isa Tuple{Vararg{Int}}
            counts = fill(shape[d], length(blocks) ÷ shape[d])
        else
            counts = run_lengths(sizes, shape[level])
            sizes = collect(Int, shape[level])
        end
        check(sum(counts) == length(blocks), throw_wrong_part_count, sum(counts), length(blocks))
        blocks = join_runs(T, blocks, counts, d)
    end
    return first(parts) isa AbstractArray ? like(first(parts), only(blocks)) : only(blocks)
end

"How many consecutive `sizes` add up to each of the `totals`."
function run_lengths(sizes, totals)
    ends = cumsum(sizes)
    return diff([0; [searchsortedfirst(ends, total) for total in cumsum(collect(Int, totals))]])
end

"The elements, or the results of `f`, which have one size, as the slices of one array along new dimensions."
stack(f, itr, others...; dims = :) = stack(Generator(f, itr, others...); dims)
function stack(itr; dims = :)
    parts = map(part -> part isa BufferArray ? part : collect(part), collect(itr))
    check(!isempty(parts), throw_argument_error, "`stack` on an empty collection is not allowed")
    inner = size(first(parts))
    check(all(part -> size(part) == inner, parts), throw_dimension_mismatch, roughly("stack expects uniform slices"))
    outer = dims isa Colon ? size(parts) : (length(parts),)
    result = place_all!(new_joined(joined_eltype(vec(parts)), parts, (inner..., outer...)), parts)
    dims isa Colon && return result
    n = ndims(result)
    check(1 <= dims <= n, throw_argument_error, roughly("cannot stack slices along that dimension"))
    dims == n && return result
    return result isa AbstractMatrix ? permutedims(result) : permutedims(result, [1:dims-1; n; dims:n-1])
end

"An array in which each element comes `inner` times in a row, and the whole `outer` times, along each dimension."
repeat(a::AbstractArray, counts::Integer...) = repeated_array(a, (), counts)
function repeat(a::AbstractArray; inner = nothing, outer = nothing)
    inner === nothing && outer === nothing && return a
    covers(counts) = counts === nothing || length(counts) >= ndims(a)
    check(inner === nothing || covers(inner) && covers(outer), throw_argument_error, roughly("too few repetitions for the dimensions"))
    return repeated_array(a, repeat_counts(inner), repeat_counts(outer))
end
function repeat(a::AbstractVector, count::Integer)
    check(count >= 0, throw_negative_repeat)
    result = blank_like(a, eltype(a), (int_length(a) * Int(count),))
    for k in 0:Int(count)-1
        place!(result, k * int_length(a), a)
    end
    return result
end

function repeat(a::BufferMatrix, down::Integer, across::Integer = 1)
    check(down >= 0 && across >= 0, throw_negative_repeat)
    rows, columns = size(a)
    result = blank_like(a, eltype(a), (rows * Int(down), columns * Int(across)))
    for j in 0:size(result, 2)-1, k in 0:Int(down)-1
        copy_elements!(unchecked(result), j * size(result, 1) + k * rows, unchecked(a), j % columns * rows, rows)
    end
    return result
end

@noinline throw_negative_repeat() = throw_argument_error(roughly("no repetition count may be negative"))

repeat_counts(counts::Union{Integer,Tuple}) = (counts...,)
repeat_counts(::Nothing) = ()
repeat_counts(counts::AbstractVector) = ntuple(d -> counts[d], small_rank(length(counts)))

function repeated_array(a, inner::Tuple, outer::Tuple)
    check(all(>=(0), (inner..., outer...)), throw_negative_repeat)
    if a isa Vector && inner isa Tuple{Int} && outer isa Tuple{}
        return vec(eltype(a)[x for _ in 1:inner[1], x in a])
    end
    model = ntuple(identity, Val(max(ndims(a), length(inner), length(outer))))
    sources = map(padded_like(size(a), model), padded_like(inner, model), padded_like(outer, model)) do n, each, whole
        repeat(vec([i for _ in 1:each, i in 1:n]), whole)
    end
    return a[sources...]
end
