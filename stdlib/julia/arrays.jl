# `Array` and `BitArray`: their layout, construction and scalar indexing.

"A dense array in column-major order. Its elements start at `offset` in `buffer`, which may have room to spare."
mutable struct Array{T,N} <: DenseArray{T,N}
    buffer::Buffer{T}
    offset::Int
    size::NTuple{N,Int}
    Array{T,N}(buffer::Buffer{T}, offset::Int, size::NTuple{N,Int}) where {T,N} = new{T,N}(buffer, offset, size)
end

"An array of Bools, laid out as an `Array` is."
mutable struct BitArray{N} <: AbstractArray{Bool,N}
    buffer::Buffer{Bool}
    offset::Int
    size::NTuple{N,Int}
    BitArray{N}(buffer::Buffer{Bool}, offset::Int, size::NTuple{N,Int}) where {N} = new{N}(buffer, offset, size)
end

const Vector{T} = Array{T,1}
const Matrix{T} = Array{T,2}
const VecOrMat{T} = Union{Array{T,1},Array{T,2}}
const BitVector = BitArray{1}
const BitMatrix = BitArray{2}

# The arrays that own a buffer.
const BufferArray = Union{Array,BitArray}
const BufferVector = Union{Vector,BitVector}
const BufferMatrix = Union{Matrix,BitMatrix}

struct UndefInitializer end

"Asks a constructor for an array whose elements are not yet set."
const undef = UndefInitializer()

@noinline function throw_invalid_length(count::Int)
    0 <= count <= 0x0fffffffffffffff && throw(OutOfMemoryError())
    throw_argument_error(
        "invalid GenericMemory size: the number of elements is either negative or too large for system address width",
    )
end
@noinline throw_invalid_dims() = throw_argument_error("invalid Array dimensions")

"How many elements to allocate. No memory holds more than 2^40, and only this refusal can be caught."
function checked_count(dims::Tuple)
    count = checked_product(dims)
    check(le_int(cast_int(UInt64, count), 0x0000010000000000), throw_invalid_length, count)
    return count
end

checked_product(::Tuple{}) = 1
checked_product(dims::Tuple{Int}) = getfield(dims, 1)
function checked_product(dims::Tuple)
    n = dims[1]
    later = tail(dims)
    check(n >= 0 && later[1] >= 0, throw_invalid_dims)
    others = checked_product(later)
    check(mul_high(n, others) == 0 && n * others >= 0, throw_invalid_dims)
    return n * others
end

function new_array(::Type{T}, dims::NTuple{N,Int}) where {T,N}
    a = new(Array{T,N}, buffer_new(T, checked_count(dims)), 0, dims)
    T isa Union && start_elements!(a, 1)
    return a
end

"In a union of plain types, Julia's new elements are `missing` or `nothing` if the union has that."
function start_elements!(a::AbstractArray{T}, from::Int) where {T}
    (Missing <: T || Nothing <: T) && fold_tuple((are_bits, M) -> are_bits && type_is_bits(M), true, union_members(T)) || return
    for i in from:length(a)
        unchecked(a)[i] = Missing <: T ? missing : nothing
    end
end

function new_bits(dims::NTuple{N,Int}) where {N}
    check(all(n -> n >= 0, dims), throw_argument_error, roughly("dimension size must be ≥ 0"))
    return new(BitArray{N}, buffer_new(Bool, checked_count(dims)), 0, dims)
end

"An array whose elements the caller stores, all of them, before anything can read one. It need not be cleared."
blank_array(::Type{T}, dims::NTuple{N,Int}) where {T,N} = new(Array{T,N}, buffer_blank(T, checked_count(dims)), 0, dims)
blank_like(a, ::Type{T}, dims) where {T} = a isa Array ? blank_array(T, dims) : similar(a, T, dims)

"A vector of `n` unset elements, where `n` is known not to be negative."
new_vector(::Type{T}, n::Int) where {T} = new(Array{T,1}, buffer_new(T, n), 0, (n,))

"An empty vector with room for its first few elements, which is far quicker to make at once than to grow to."
empty_vector(::Type{T}) where {T} = new(Array{T,1}, buffer_new(T, 4), 0, (0,))

Array{T,1}() where {T} = empty_vector(T)
Array{T,N}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = new_array(T, to_dims(dims))
Array{T,N}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N} = new_array(T, to_dims(dims))
Array{T}(::UndefInitializer, dims::Integer...) where {T} = new_array(T, to_dims(dims))
Array{T}(::UndefInitializer, dims::Tuple) where {T} = new_array(T, to_dims(dims))
Array{T,N}(x::Union{Nothing,Missing}, dims...) where {T,N} = fill!(Array{T,N}(undef, dims...), x)
Array{T}(x::Union{Nothing,Missing}, dims...) where {T} = fill!(Array{T}(undef, dims...), x)
Array{T,N}(a::AbstractArray{S,N}) where {T,S,N} = copyto!(new_array(T, size(a)), a)
Array{T}(a::AbstractArray) where {T} = copyto!(new_array(T, size(a)), a)
Array(a::AbstractArray) = copyto!(new_array(eltype(a), size(a)), a)
Vector() = new_vector(Any, 0)
Vector(::UndefInitializer, n::Integer) = new_array(Any, (Int(n),))
Vector(a::AbstractVector) = Array(a)
Matrix(::UndefInitializer, rows::Integer, columns::Integer) = new_array(Any, (Int(rows), Int(columns)))
Matrix(a::AbstractMatrix) = Array(a)

BitArray(::UndefInitializer, dims::Integer...) = new_bits(to_dims(dims))
BitArray(::UndefInitializer, dims::Tuple) = new_bits(to_dims(dims))
BitArray{N}(::UndefInitializer, dims::Vararg{Integer,N}) where {N} = new_bits(to_dims(dims))
BitArray{N}(::UndefInitializer, dims::NTuple{N,Integer}) where {N} = new_bits(to_dims(dims))
BitArray{1}() = new_bits((0,))
function BitArray{N}(itr) where {N}
    check(rank_of(IteratorSize(itr)) == N, throw_dimension_mismatch, roughly("cannot create a BitArray from an iterator of another rank"))
    return BitArray(itr)::BitArray{N}
end
BitArray(itr) = as_bits(collect(Bool, itr))

"The `BitArray` that takes over the buffer of a new array."
as_bits(a::Array{Bool,N}) where {N} = new(BitArray{N}, a.buffer, 0, a.size)

convert(::Type{A}, a::AbstractArray) where {A<:Array} = a isa A ? a : A(a)
convert(::Type{A}, a::AbstractArray) where {A<:BitArray} = a isa A ? a : A(a)
convert(::Type{AbstractArray{T}}, a::AbstractArray) where {T} = with_eltype(T, a)
convert(::Type{AbstractArray{T,N}}, a::AbstractArray{S,N}) where {T,S,N} = with_eltype(T, a)
AbstractArray{T}(a::AbstractArray) where {T} = copyto!(similar(a, T), a)
with_eltype(::Type{T}, a) where {T} = eltype(a) === T ? a : AbstractArray{T}(a)

function promote_rule(::Type{Array{T,N}}, ::Type{Array{S,N}}) where {T,S,N}
    P = promote_type(T, S)
    return P === T || P === S ? Array{P,N} : Array{<:Any,N}
end

"The vector `[items...]`, whose element type is the promotion of theirs."
vect() = empty_vector(Any)
vect(items::T...) where {T} = vector_of(T, items)
vect(items...) = vector_of(promoted_type_of(items), items)

promoted_type_of(items) = fold_tuple(promote_with_value, Union{}, distinct(items))

"The vector `T[items...]`."
getindex(::Type{T}) where {T} = empty_vector(T)
getindex(::Type{T}, items...) where {T} = vector_of(T, items)

function vector_of(::Type{T}, items) where {T}
    a = new_vector(T, length(items))
    fold_tuple(store_next!, Unchecked{T}(a.buffer, 0), items)
    return a
end

function store_next!(place::Unchecked{T}, x) where {T}
    buffer_set!(place.buffer, place.before, convert(T, x))
    return Unchecked{T}(place.buffer, place.before + 1)
end

size(a::BufferArray) = getfield(a, :size)
length(a::BufferVector) = getfield(getfield(a, :size), 1)
sizeof(a::Array) = length(a) * (type_is_bits(eltype(a)) ? sizeof(eltype(a)) : sizeof(RefValue{eltype(a)}))
sizeof(a::BitArray) = 8 * cld(length(a), 64)

similar(::BitArray, ::Type{Bool}, dims::NTuple{N,Int}) where {N} = new_bits(dims)

# Where an element is in the buffer, once its indices are checked.
@inline position_in(a, i) = getfield(a, :offset) + check_index(i - 1, length(a), throw_bounds_error, a, i)
@inline function position_in(a, i, j)
    rows = getfield(getfield(a, :size), 1)
    columns = getfield(getfield(a, :size), 2)
    row = check_index(i - 1, rows, throw_outside, a, i, j)
    column = check_index(j - 1, columns, throw_outside, a, i, j)
    return getfield(a, :offset) + column * rows + row
end
@inline function position_in(a, i, j, k)
    dims = getfield(a, :size)
    row = check_index(i - 1, getfield(dims, 1), throw_outside, a, i, j, k)
    column = check_index(j - 1, getfield(dims, 2), throw_outside, a, i, j, k)
    page = check_index(k - 1, getfield(dims, 3), throw_outside, a, i, j, k)
    return getfield(a, :offset) + (page * getfield(dims, 2) + column) * getfield(dims, 1) + row
end

@noinline throw_outside(a, i, j) = throw_bounds_error(a, (i, j))
@noinline throw_outside(a, i, j, k) = throw_bounds_error(a, (i, j, k))

const BufferCube = Union{Array{<:Any,3},BitArray{3}}

@inline getindex(a::BufferArray, i::Int) = buffer_get(getfield(a, :buffer), position_in(a, i))
@inline getindex(a::BufferMatrix, i::Int, j::Int) = buffer_get(getfield(a, :buffer), position_in(a, i, j))
@inline getindex(a::BufferCube, i::Int, j::Int, k::Int) = buffer_get(getfield(a, :buffer), position_in(a, i, j, k))

# Only a BitArray checks the index before it converts the value.
@inline function setindex!(a::BufferArray, x, i::Int)
    a isa BitArray && position_in(a, i)
    element = convert(eltype(a), x)
    buffer_set!(getfield(a, :buffer), position_in(a, i), element)
    return a
end
@inline function setindex!(a::BufferMatrix, x, i::Int, j::Int)
    a isa BitArray && position_in(a, i, j)
    element = convert(eltype(a), x)
    buffer_set!(getfield(a, :buffer), position_in(a, i, j), element)
    return a
end
@inline function setindex!(a::BufferCube, x, i::Int, j::Int, k::Int)
    a isa BitArray && position_in(a, i, j, k)
    element = convert(eltype(a), x)
    buffer_set!(getfield(a, :buffer), position_in(a, i, j, k), element)
    return a
end

@inline iterate(a::Array) = iterate(a, 1)
# The first test is the one by which a loop is counted, and then proves the second.
@inline iterate(a::Array, i::Int) = i > length(a) || !is_offset(i - 1, length(a)) ? nothing : (unchecked(a)[i], i + 1)
@inline iterate(a::BitArray, passed::Int = 0) = passed >= length(a) ? nothing : (a[passed+1], passed + 1)

function fold(step, total, a::BufferArray)
    done = 0
    while total isa NoInit && done < length(a)
        total = step(total, unchecked(a)[done+=1])
    end
    total isa NoInit && return total
    while done < length(a)
        total = step(total, unchecked(a)[done+=1])
    end
    return total
end

"Elements that follow the first `before` of a buffer. They are indexed from 1, with no checks."
struct Unchecked{T}
    buffer::Buffer{T}
    before::Int
end

"What reads and writes the elements of `a` fastest by linear indices, which the caller knows to be in bounds."
unchecked(a) = a
unchecked(a::BufferArray) = new(Unchecked{eltype(a)}, getfield(a, :buffer), getfield(a, :offset))

"The elements after the first `count`."
shifted(s::Unchecked{T}, count::Int) where {T} = new(Unchecked{T}, s.buffer, s.before + count)

@inline getindex(s::Unchecked, i::Int) = buffer_get(getfield(s, :buffer), getfield(s, :before) + (i - 1))
@inline function setindex!(s::Unchecked{T}, x, i::Int) where {T}
    buffer_set!(getfield(s, :buffer), getfield(s, :before) + (i - 1), convert(T, x))
    return s
end
