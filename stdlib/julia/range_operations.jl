# What can be worked out for a range without visiting its elements, and the arithmetic that keeps it a range.

copy(r::AbstractRange) = r

in(x::Int, r::Union{UnitRange{Int},OneTo{Int}}) = le_int(first(r), x) & le_int(x, last(r))

function in(x::Union{Real,AbstractChar}, r::AbstractRange)
    (x isa Real) == (eltype(r) <: Real) && !isempty(r) || return false
    if x isa AbstractFloat && eltype(r) <: Integer
        # Its distance from the first would be rounded.
        return isinteger(x) && minimum(r) <= x <= maximum(r) && convert(eltype(r), x) in r
    end
    r isa OrdinalRange && return is_between_ends(first(r), x, last(r)) && iszero(rem(gap_between(x, first(r)), step(r)))
    iszero(step(r)) && return x == first(r)
    steps = round((x - first(r)) / step(r))
    0 <= steps < length(r) && element_at(r, Int(steps) + 1) == x
end

"The difference of two values, or for machine integers its magnitude, which cannot overflow."
gap_between(a, b) = a isa BitSigned && b isa BitSigned ? unsigned(max(a, b) - min(a, b)) : a - b

in(z::Complex, r::AbstractRange{<:Real}) = isreal(z) && real(z) in r

function ==(a::AbstractRange, b::AbstractRange)
    length(a) == length(b) || return false
    isempty(a) && return true
    a isa OrdinalRange && b isa OrdinalRange && return first(a) == first(b) && last(a) == last(b)
    all(i -> a[i] == b[i], 1:length(a))
end

# Two factors whose product is `1 + 2 + ... + n`. Halving the even one first keeps it right even where it wraps.
triangular_factors(n) = iseven(n) ? (n + 1, n >> 1) : (n, (n + 1) >> 1)

sum(r::AbstractRange{<:Real}) = length(r) * first(r) + step(r) * prod(triangular_factors(length(r) - 1))

function sum(r::StepRangeLen{T}) where {T<:Real}
    after = triangular_factors(r.len - r.offset)
    before = triangular_factors(r.offset - 1)
    middle = r.ref * r.len
    middle isa TwicePrecision || return convert(T, r.step * (prod(after) - prod(before)) + middle)
    rounded(middle + (fold_tuple(*, r.step, after).hi - fold_tuple(*, r.step, before).hi))
end

require_elements(r) = isempty(r) && throw_argument_error("range must be non-empty")
minimum(r::AbstractRange) = (require_elements(r); min(first(r), last(r)))
maximum(r::AbstractRange) = (require_elements(r); max(first(r), last(r)))
extrema(r::AbstractRange) = (minimum(r), maximum(r))

negated_step(r) = step(r) isa Unsigned ? -signed(step(r)) : -step(r)

reverse(r::OrdinalRange) = StepRange(last(r), negated_step(r), first(r))
reverse(r::LinRange{T}) where {T} = LinRange{T}(r.stop, r.start, r.len)

function reverse(r::StepRangeLen{T}) where {T}
    step_range_len(T, r.ref, -r.step, r.len, isempty(r) ? r.offset : r.len - r.offset + 1)
end

issorted(r::AbstractRange) = length(r) <= 1 || step(r) >= zero(step(r))
sort(r::AbstractRange) = r isa AbstractUnitRange || issorted(r) ? r : reverse(r)
sort!(r::AbstractUnitRange) = r
sortperm(r::AbstractRange) = r isa AbstractUnitRange ? eachindex(r) : issorted(r) ? (1:1:length(r)) : (length(r):-1:1)

intersect(r::AbstractUnitRange{<:Integer}, n::Integer) = intersect(r, n:n)
intersect(n::Integer, r::AbstractUnitRange{<:Integer}) = intersect(r, n:n)
intersect(a::OneTo, b::OneTo) = OneTo(min(last(a), last(b)))
intersect(a::AbstractRange, b::AbstractRange, c::AbstractRange, rest::AbstractRange...) = intersect(intersect(a, b), c, rest...)
intersect(r::AbstractRange, v::AbstractVector) = v isa AbstractRange ? narrowed(intersect!, r, (v,)) : intersect(v, r)

function intersect(a::AbstractUnitRange{<:Integer}, b::AbstractUnitRange{<:Integer})
    max(first(a), first(b)):min(last(a), last(b))
end

function intersect(a::OrdinalRange{<:Integer}, b::OrdinalRange{<:Integer})
    step(a) < 0 && return reverse(intersect(reverse(a), b))
    stride = a isa AbstractUnitRange ? abs(step(b)) : b isa AbstractUnitRange ? step(a) : lcm(step(a), step(b))
    from = max(first(a), step(b) < 0 ? last(b) : first(b))
    to = min(last(a), step(b) < 0 ? first(b) : last(b))
    divisor, factor, _ = gcdx(step(a), abs(step(b)))
    steps, left = divrem(first(b) - first(a), divisor)
    iszero(left) || return first(a):stride:first(a)-1
    common = first(a) + mod(factor * steps, div(stride, step(a))) * step(a)
    from+mod(common - from, stride):stride:to
end

function intersect(a::StepRange{Char,Int}, b::StepRange{Char,Int})
    step(a) == step(b) == 1 && return new(typeof(a), max(first(a), first(b)), 1, min(last(a), last(b)))
    codes = intersect(Int(first(a)):step(a):Int(last(a)), Int(first(b)):step(b):Int(last(b)))
    Char(first(codes)):step(codes):Char(last(codes))
end

function findall(test::Fix2{typeof(in),<:AbstractUnitRange{<:Integer}}, r::AbstractUnitRange{<:Integer})
    intersect(r, test.x) .- (first(r) - 1)
end

# Of two ranges, the more general kind wins: a StepRangeLen, and else a LinRange.
function promote_rule(::Type{A}, ::Type{B}) where {T<:IEEEFloat,S<:Real,A<:Union{StepRangeLen{T},LinRange{T}},B<:AbstractRange{S}}
    promote_type(T, S) === T && !(A <: LinRange && B <: StepRangeLen) && return A
    return B <: Union{StepRangeLen,LinRange} ? Union{} : unsupported("promoting " * type_string(A) * " and " * type_string(B))
end
LinRange{T,L}(r::AbstractRange) where {T,L} = LinRange{T}(first(r), last(r), length(r))
StepRangeLen{T,R,S,L}(r::AbstractRange) where {T<:IEEEFloat,R,S,L} = as_float_range(T, r)

function promote_rule(::Type{A}, ::Type{B}) where {T,S,U,V,A<:OrdinalRange{T,S},B<:OrdinalRange{U,V}}
    P, Q = promote_type(T, U), promote_type(S, V)
    is_one_of_them = P <: Real && (P === T || P === U) && type_is_concrete(P) && type_is_concrete(Q)
    is_one_of_them || unsupported("promoting " * type_string(A) * " and " * type_string(B))
    A <: OneTo && B <: OneTo && return OneTo{P}
    A <: AbstractUnitRange && B <: AbstractUnitRange ? UnitRange{P} : StepRange{P,Q}
end

function -(r::AbstractRange{T}) where {T}
    r isa StepRangeLen && return step_range_len(T, -r.ref, -r.step, r.len, r.offset)
    r isa LinRange ? LinRange{T}(-r.start, -r.stop, r.len) : stepped_range(-first(r), negated_step(r), length(r))
end

function +(a::AbstractRange, b::AbstractRange)
    length(a) == length(b) || throw_dimension_mismatch(
        "argument dimensions must match: length of r1 is $(length(a)), length of r2 is $(length(b))",
    )
    T = promote_type(eltype(a), eltype(b))
    T <: Complex && eltype(a) !== eltype(b) && unsupported("the sum of a complex range and one of another type")
    is_linear = (a isa LinRange || b isa LinRange) && !(a isa StepRangeLen || b isa StepRangeLen)
    is_linear && return LinRange(first(a) + first(b), last(a) + last(b), length(a))
    T === Float64 || return StepRangeLen(first(a) + first(b), step(a) + step(b), length(a))
    sum_of_float_ranges(as_float_range(T, a), as_float_range(T, b))
end

-(a::AbstractRange, b::AbstractRange) = a + (eltype(b) <: Unsigned && eltype(a) !== eltype(b) ? -promoted_range(b, a) : -b)
promoted_range(r, other) = r .* one(eltype(other))

function as_float_range(::Type{T}, r) where {T}
    r isa StepRangeLen{T,T === Float64 ? TwicePrecision{Float64} : Float64} && return r
    stepped_float_range(T(first(r)), T(step(r)), int_length(r))
end

function sum_of_float_ranges(a::StepRangeLen{T}, b) where {T}
    offset = round(Int, (a.offset + b.offset) / 2)
    ref = (a.ref + a.step * (offset - a.offset)) + (b.ref + b.step * (offset - b.offset))
    step_range_len(T, ref, fit_step(a.step + b.step, a.len, offset), a.len, offset)
end

function shifted_range(r, x)
    r isa StepRangeLen && return step_range_len(typeof(first(r) + x), r.ref + x, r.step, r.len, r.offset)
    r isa LinRange && return LinRange(r.start + x, r.stop + x, r.len)
    x isa Complex && return StepRangeLen(first(r) + x, step(r), length(r))
    r isa AbstractUnitRange && return x isa Integer ? (first(r)+x:last(r)+x) : counted_range(first(r) + x, length(r))
    x isa Integer ? (first(r)+x:step(r):last(r)+x) : stepped_range(first(r) + x, step(r), length(r))
end

# `op` is `*` or `/`.
function scaled_range(op, r, x)
    r isa LinRange && return LinRange(op(r.start, x), op(r.stop, x), r.len)
    if r isa StepRangeLen
        return step_range_len(typeof(op(first(r), x)), op(r.ref, x), op(r.step, x), r.len, r.offset)
    elseif op === (/) || x isa AbstractFloat
        return stepped_range(op(first(r), x), op(step(r), x), length(r))
    end
    StepRangeLen(first(r) * x, step(r) * x, length(r))
end

# Scaling without a dot also readies the new step for exact multiplication.
function refitted(r)
    r isa StepRangeLen ? step_range_len(eltype(r), r.ref, fit_step(r.step, r.len, r.offset), r.len, r.offset) : r
end

const NumberRange = AbstractRange{<:Number}

*(r::NumberRange, x::Number) = refitted(scaled_range(*, r, x))
*(x::Number, r::NumberRange) = r * x
/(r::NumberRange, x::Number) = refitted(scaled_range(/, r, x))

float(r::OrdinalRange{<:Real}) = float(first(r)):float(step(r)):float(last(r))
float(r::OneTo) = float(collect(r))

broadcasted(::typeof(big), r::AbstractUnitRange{<:Integer}) = big(first(r)):big(last(r))
broadcasted(::typeof(-), r::NumberRange) = -r
broadcasted(::typeof(+), r::NumberRange) = r
broadcasted(::typeof(+), r::NumberRange, x::Number) = shifted_range(r, x)
broadcasted(::typeof(+), x::Number, r::NumberRange) = shifted_range(r, x)
broadcasted(::typeof(-), r::NumberRange, x::Number) = shifted_range(r, x isa Unsigned ? -signed(x) : -x)
broadcasted(::typeof(-), x::Number, r::NumberRange) = r isa LinRange ? LinRange(x - r.start, x - r.stop, r.len) : shifted_range(-r, x)
broadcasted(::typeof(-), x::Signed, r::OrdinalRange{<:Signed}) = x-first(r):negated_step(r):x-last(r)
broadcasted(::typeof(*), r::NumberRange, x::Number) = scaled_range(*, r, x)
broadcasted(::typeof(*), x::Number, r::NumberRange) = scaled_range(*, r, x)
broadcasted(::typeof(/), r::NumberRange, x::Number) = scaled_range(/, r, x)
broadcasted(::typeof(\), x::Number, r::NumberRange) = scaled_range(/, r, x)
broadcasted(op::Union{typeof(+),typeof(-)}, r::StepRange{Char}, n::Integer) = op(first(r), n):step(r):op(last(r), n)
broadcasted(::typeof(+), n::Integer, r::StepRange{Char}) = r .+ n

function broadcasted(op::Union{typeof(+),typeof(-)}, a::NumberRange, b::NumberRange)
    op(a, b)
end
