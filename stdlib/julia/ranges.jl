# Ranges whose elements are exact: their types, construction, length, iteration and indexing.

abstract type AbstractRange{T} <: AbstractArray{T,1} end
abstract type OrdinalRange{T,S} <: AbstractRange{T} end
abstract type AbstractUnitRange{T} <: OrdinalRange{T,T} end

const Colon = typeof(:)
Colon() = (:)

"`start:stop`. An empty one ends just before its start."
struct UnitRange{T<:Real} <: AbstractUnitRange{T}
    start::T
    stop::T
    UnitRange{T}(start, stop) where {T<:Real} = unit_range(convert(T, start), convert(T, stop))
end

"`1:stop`, with the start known from the type."
struct OneTo{T<:Integer} <: AbstractUnitRange{T}
    stop::T
    OneTo{T}(stop::Real) where {T<:Integer} = OneTo(convert(T, stop))
end

"`start:step:stop`, where `stop` is the last element. An empty range of integers ends just before its start."
struct StepRange{T,S} <: OrdinalRange{T,S}
    start::T
    step::S
    stop::T
    StepRange{T,S}(start, step, stop) where {T,S} = StepRange(convert(T, start), convert(S, step), convert(T, stop))
end

(:)(start::Int, stop::Int) = new(UnitRange{Int}, start, select(le_int(start, stop), stop, sub_int(start, 1)))
(:)(start::T, stop::T) where {T} = start:oftype(stop - start, 1):stop

function (:)(start::Real, stop::Real)
    from, to = promote(start, stop)
    from isa AbstractFloat ? (from:one(from):to) : unit_range(from, to)
end

(:)(start::T, stop::T) where {T<:Real} = start isa AbstractFloat ? (start:one(T):stop) : unit_range(start, stop)
(:)(start::Int, step::Int, stop::Int) = StepRange(start, step, stop)

function (:)(start, step, stop)
    start isa Real || return StepRange(start, step, stop)
    start, stop = promote(start, stop)
    T = step isa Number ? promote_type(typeof(start), typeof(step)) : typeof(start + zero(step))
    T === BigFloat && return StepRangeLen(T(start), T(step), floor(BigInt, (T(stop) - T(start)) / T(step)) + 1)
    T <: AbstractFloat && return float_range(T(start), T(step), T(stop))
    StepRange(convert(T, start), step, convert(T, stop))
end

function unit_range(start::T, stop::T) where {T}
    start <= stop || return new(UnitRange{T}, start, convert(T, start - oneunit(T)))
    new(UnitRange{T}, start, start isa Integer ? stop : convert(T, start + floor(stop - start)))
end

UnitRange(start::Real, stop::Real) = unit_range(promote(start, stop)...)
UnitRange(r::AbstractUnitRange) = first(r):last(r)
UnitRange{T}(r::AbstractUnitRange) where {T<:Real} = UnitRange{T}(first(r), last(r))
OneTo(stop::Int) = new(OneTo{Int}, select(lt_int(stop, 0), 0, stop))
OneTo(stop::Integer) = new(OneTo{typeof(stop)}, max(zero(stop), stop))
oneto(stop) = OneTo(stop)
OneTo(stop::Bool) = throw_argument_error(roughly("invalid index: of type Bool"))
function OneTo{T}(r::AbstractRange) where {T<:Integer}
    check(first(r) == step(r) == 1, throw_argument_error, roughly("the first element and the step must be 1"))
    return OneTo{T}(last(r))
end
first(r::OneTo, n::Integer) = (check(n >= 0, throw_negative_count); OneTo(oftype(last(r), min(n, last(r)))))

function StepRange(start::T, step::S, stop::T) where {T,S}
    (start isa AbstractFloat || step isa AbstractFloat) && throw_argument_error("StepRange should not be used with floating point")
    check(!iszero(step), throw_argument_error, "step cannot be zero")
    new(StepRange{T,S}, start, step, last_element(start, step, stop))
end

StepRange(r::OrdinalRange) = StepRange(first(r), step(r), last(r))
StepRange{T,S}(r::OrdinalRange) where {T,S} = StepRange{T,S}(first(r), step(r), last(r))

function last_element(start::T, step, stop::T) where {T}
    start == stop && return stop
    rises = step > zero(step)
    if rises ? stop < start : start < stop
        return start isa Integer ? convert(T, rises ? start - oneunit(step) : start + oneunit(step)) : stop
    end
    start isa BitInteger || return convert(T, rises ? stop - rem(stop - start, step) : stop + rem(start - stop, -step))
    # The distance may not fit the signed type.
    surplus = rem(rem(unsigned(rises ? stop - start : start - stop), magnitude_of(step)), T)
    rises ? stop - surplus : stop + surplus
end

# The same, with less for the compiler to read, and no division where the step is 1 or -1.
@inline function last_element(start::Int, step::Int, stop::Int)
    rises = step > 0
    (rises ? stop < start : start < stop) && return rises ? start - 1 : start + 1
    (step == 1) | (step == -1) && return stop
    surplus = cast_int(Int, rem_int(cast_int(UInt, rises ? stop - start : start - stop), cast_int(UInt, abs(step))))
    rises ? stop - surplus : stop + surplus
end

convert(::Type{R}, r::AbstractRange) where {R<:AbstractRange} = r isa R ? r : R(r)

first(r::Union{UnitRange,StepRange}) = getfield(r, :start)
first(r::OneTo) = one(getfield(r, :stop))
last(r::Union{UnitRange,OneTo,StepRange}) = getfield(r, :stop)

"The difference between neighbouring elements."
step(r::AbstractUnitRange{T}) where {T} = T === Bool ? 1 : oneunit(T)
step(r::StepRange) = getfield(r, :step)

isempty(r::AbstractUnitRange) = last(r) < first(r)
isempty(r::StepRange) = r.step > zero(r.step) ? r.stop < r.start : r.start < r.stop

size(r::AbstractRange) = (Int(length(r)),)
length(r::UnitRange{Int}) = add_int(sub_int(getfield(r, :stop), getfield(r, :start)), 1)
length(r::OneTo{Int}) = getfield(r, :stop)

function length(r::OrdinalRange{T}) where {T}
    from = T <: Union{Bool,Int8,Int16,Int32,UInt8,UInt16,UInt32} ? Int(first(r)) : first(r)
    if from isa BitInteger
        isempty(r) && return zero(from)
        distance = unsigned(step(r) > 0 ? last(r) - from : from - last(r))
        return rem(div(distance, magnitude_of(step(r))), typeof(from)) + one(from)
    end
    count = Integer(div(last(r) - from, step(r))) + 1
    isempty(r) ? zero(count) : count
end

function iterate(r::UnitRange{Int})
    start = getfield(r, :start)
    lt_int(getfield(r, :stop), start) ? nothing : (start, start)
end

iterate(r::OneTo{Int}) = lt_int(getfield(r, :stop), 1) ? nothing : (1, 1)
iterate(r::OrdinalRange) = isempty(r) ? nothing : (first(r), first(r))

function iterate(r::Union{UnitRange{Int},OneTo{Int}}, i::Int)
    eq_int(i, getfield(r, :stop)) && return nothing
    next = add_int(i, 1)
    (next, next)
end

iterate(r::OrdinalRange, previous) = element_after(r, previous)
iterate(r::OrdinalRange, previous::Int) = element_after(r, previous)

function element_after(r::OrdinalRange{T}, previous) where {T}
    previous == last(r) && return nothing
    next = convert(T, previous + step(r))
    (next, next)
end

# The element at an index that need not be in bounds.
element_at(r::UnitRange{Int}, i::Int) = add_int(getfield(r, :start), sub_int(i, 1))
element_at(r::OrdinalRange{T}, i) where {T} = convert(T, first(r) + (i - 1) * step(r))

getindex(r::AbstractRange, i::Int) = element_at(r, check_index(i - 1, Int(length(r)), throw_bounds_error, r, i) + 1)
getindex(r::AbstractRange, ::Colon) = r
function getindex(r::AbstractRange, mask::AbstractRange{Bool})
    checkbounds(r, mask)
    return isempty(mask) || !last(mask) ? r[1:0] : r[int_length(r):int_length(r)]
end

function getindex(r::AbstractRange, indices::OrdinalRange{Int})
    inside = isempty(indices) || (1 <= first(indices) <= length(r) && 1 <= last(indices) <= length(r))
    check(inside, throw_bounds_error, r, (indices,))
    subrange(r, indices)
end

function getindex(r::AbstractRange, indices::OrdinalRange{<:Union{Signed,Unsigned}})
    from, to = Int(first(indices)), Int(last(indices))
    picked = r[indices isa AbstractUnitRange ? (from:to) : (from:rem(step(indices), Int):to)]
    r isa AbstractUnitRange && picked isa StepRange ? StepRange(first(picked), step(indices), last(picked)) : picked
end

function subrange(r::OrdinalRange{T}, indices) where {T}
    r isa OneTo && indices isa OneTo && return OneTo{T}(length(indices))
    from = element_at(r, first(indices))
    r isa AbstractUnitRange && indices isa AbstractUnitRange && return UnitRange{T}(from, from + (length(indices) - 1))
    stride = r isa AbstractUnitRange{<:Integer} ? step(indices) : step(r) * step(indices)
    to = from + (length(indices) - 1) * stride
    StepRange(oftype(to, from), stride, to)
end

"""
A range from any three of `start`, `stop`, `length` and `step`, or from two with a step of 1.
The first three may be given by position.
"""
function range(from = nothing, to = nothing, count = nothing; start = from, stop = to, length = count, step = nothing)
    if length === nothing
        stop === nothing && throw_argument_error(roughly("Cannot construct range from these arguments."))
        start === nothing && step === nothing && stop isa Integer && return OneTo(stop)
        step === nothing && return (start === nothing ? 1 : start):stop
        start === nothing && throw_argument_error(roughly("Cannot construct range from `stop` and `step` alone."))
        return start:step:stop
    elseif stop === nothing
        start === nothing && step === nothing && return OneTo(length)
        start === nothing && throw_argument_error(roughly("Cannot construct range from `step` and `length` alone."))
        return step === nothing ? counted_range(start, length) : stepped_range(start, step, length)
    elseif start === nothing
        step === nothing && return counted_range(stop - (length - 1), length)
        return reverse(stepped_range(stop, -step, length))
    end
    step === nothing || throw_argument_error(roughly("Too many arguments specified; try passing only one of `stop` or `length`"))
    spanning_range(promote(start, stop)..., Int(length))
end

function counted_range(start, count)
    stop = start + (count - one(count))
    stop isa Signed && return oftype(stop, start):stop
    step_range_len(typeof(stop), start, oftype(start - start, 1), count, 1)
end

function stepped_range(start, step, count)
    stop = start + step * (count - one(count))
    stop isa IEEEFloat && return stepped_float_range(oftype(stop, start), oftype(stop, step), Int(count))
    stop isa Signed ? StepRange(oftype(stop, start), step, stop) : step_range_len(typeof(stop), start, step, count, 1)
end
