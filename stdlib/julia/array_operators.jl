# Comparing arrays, and their element-wise arithmetic.

function ==(a::AbstractArray, b::AbstractArray)
    size(a) == size(b) || return false
    return !has_outcome(pair -> pair[1] == pair[2], paired(a, b), false)
end

isequal(a::AbstractArray, b::AbstractArray) = size(a) == size(b) && all(pair -> isequal(pair[1], pair[2]), paired(a, b))

"The corresponding elements of two arrays of one length."
function paired(a, b)
    is_linear(a) && is_linear(b) || return zip(a, b)
    left = unchecked(a)
    right = unchecked(b)
    return ((left[i], right[i]) for i in 1:int_length(a))
end

function cmp(a::AbstractVector, b::AbstractVector)
    for i in 1:min(int_length(a), int_length(b))
        isequal(a[i], b[i]) || return isless(a[i], b[i]) ? -1 : 1
    end
    return cmp(length(a), length(b))
end

isless(a::AbstractVector, b::AbstractVector) = cmp(a, b) < 0

check_same_shape(a, b) = check_same_shape(size(a), size(b))
function check_same_shape(a::Tuple, b::Tuple)
    for d in 1:max(length(a), length(b))
        check(get(a, d, 1) == get(b, d, 1), throw_unequal_shapes, a, b, d)
    end
    return nothing
end

"The longer of two sizes, or the axes of two arrays, which must agree but for trailing ones."
promote_shape(a::AbstractArray, b::AbstractArray) = (check_same_shape(a, b); ndims(a) < ndims(b) ? axes(b) : axes(a))
promote_shape(a::Dims, b::Dims) = (check_same_shape(a, b); length(a) < length(b) ? b : a)

@noinline function throw_unequal_shapes(a, b, d)
    # Julia names the longer size first.
    length(a) < length(b) && return throw_unequal_shapes(b, a, d)
    d > length(b) && throw_dimension_mismatch("a has size $(dims_text(a)), mismatch at dim $d")
    throw_dimension_mismatch("a has size $(dims_text(a)), b has size $(dims_text(b)), mismatch at dim $d")
end

"`f.(args...)`, but still an array if it has no dimensions."
function elementwise(f, args...)
    result = materialize(broadcasted(f, args...))
    return all(map(x -> ndims(x) == 0, args)) ? fill(result) : result
end

function +(a::AbstractArray, b::AbstractArray)
    check_same_shape(a, b)
    return elementwise(+, a, b)
end
function -(a::AbstractArray, b::AbstractArray)
    check_same_shape(a, b)
    return elementwise(-, a, b)
end

+(a::AbstractArray) = a isa Array ? elementwise(+, a) : a
*(a::AbstractArray{<:Number}) = a
-(a::AbstractArray) = elementwise(-, a)
*(k::Number, a::AbstractArray) = elementwise(*, k, a)
*(a::AbstractArray, k::Number) = elementwise(*, a, k)
/(a::AbstractArray, k::Number) = elementwise(/, a, k)
\(k::Number, a::AbstractArray) = elementwise(\, k, a)
//(a::AbstractArray, k::Number) = ndims(a) == 0 ? a[] // k : elementwise(//, a, k)

real(a::AbstractArray) = eltype(a) <: Real ? a : elementwise(real, a)
imag(a::AbstractArray) = eltype(a) <: Real ? zero(a) : elementwise(imag, a)
conj(a::AbstractArray) = eltype(a) <: Real ? a : elementwise(conj, a)
conj!(a::AbstractArray{<:Number}) = eltype(a) <: Real ? a : map!(conj, a, a)
reim(a::AbstractArray) = (real(a), imag(a))
function float(a::AbstractArray{T}) where {T}
    T <: Union{AbstractFloat,Missing} && return a
    F = typeof(float(zero(nonmissingtype(T))))
    type_is_concrete(nonmissingtype(T)) || throw_abstract_elements("float")
    return with_eltype(Missing <: T ? Union{Missing,F} : F, a)
end
function complex(a::AbstractArray{T}) where {T}
    T <: Complex && return a
    type_is_concrete(T) || throw_abstract_elements("complex")
    return with_eltype(typeof(complex(zero(T))), a)
end
@noinline function throw_abstract_elements(name::String)
    error("`" * name * "` not defined on abstractly-typed arrays; please convert to a more specific type")
end
iszero(a::AbstractArray) = all(iszero, a)
isreal(a::AbstractArray) = all(isreal, a)

"Limits each element to the interval from `low` to `high`."
clamp!(a::AbstractArray, low, high) = map!(x -> clamp(x, low, high), a, a)

"Whether the norm of the difference is within the tolerances."
function isapprox(
    a::AbstractArray, b::AbstractArray;
    atol::Real = 0, rtol::Real = atol > 0 ? 0 : max(leaf_tolerance(a), leaf_tolerance(b)),
    nans::Bool = false, norm = norm,
)
    distance = norm(a - b)
    isfinite(distance) && return distance <= max(atol, rtol * max(norm(a), norm(b)))
    return all(pair -> isapprox(pair[1], pair[2]; rtol, atol, nans), zip(a, b))
end

leaf_tolerance(a::Union{AbstractArray,Tuple}) = maximum(leaf_tolerance, a; init = 0.0)
leaf_tolerance(x) = real(x) isa AbstractFloat ? Float64(sqrt(eps(typeof(real(x))))) : 0.0
