# `show` of arrays, ranges, dictionaries and sets, on one line.

# Whether a literal of such elements has this element type without saying so.
is_implicit(::Type{T}) where {T} =
    T === Int || T === Float64 || T === Char || T === String || T === Symbol || is_singleton(T)
is_implicit(::Type{T}) where {T<:Union{Array,AbstractDict}} = type_is_concrete(T) && is_implicit(eltype(T))
is_implicit(::Type{T}) where {T<:Union{Tuple,NamedTuple,Pair}} = type_is_concrete(T) && all_fields(is_implicit, T)
is_implicit(::Type{VarTuple{T}}) where {T} = is_implicit(T)
is_implicit(::Type{Union{}}) = false

is_singleton(::Type{T}) where {T} = type_is_bits(T) && type_size(T) == 0

# Whether the enclosing container's element type `T` has told the element type of `items`.
function has_told_eltype(items, ::Type{T}) where {T}
    E = eltype(items)
    return items isa T && (T <: AbstractArray{E} || T <: AbstractSet{E} || (T <: AbstractDict && eltype(T) === E))
end

# Writes the element type if a reader needs it, and returns what the reader then knows of it.
function show_prefix(io::IO, items, ::Type{T}) where {T}
    E = eltype(items)
    has_told_eltype(items, T) && return E
    isempty(items) && refuse_guessed(typeof(items))
    (!is_implicit(E) || isempty(items)) && print(io, type_text(io, E))
    return is_implicit(E) ? Any : E
end

is_unset(a::AbstractArray, i::Int) = false
is_unset(a::SubArray{T,1,Vector{T}}, i::Int) where {T} = is_unset(parent(a), Int(a.indices[1][i]))
is_unset(a::Array{T}, i::Int) where {T} = !type_is_bits(T) && !buffer_isassigned(a.buffer, a.offset + i - 1)

# The element that is `i`th in memory order.
show_element(io::IO, a::AbstractArray, i::Int, ::Type{E}) where {E} =
    is_unset(a, i) ? print(io, "#undef") : show_typed(io, a[firstindex(a)+i-1], E)

function show_elements(io::IO, v::AbstractVector, from::Int, to::Int, ::Type{E}) where {E}
    show_circular(io, v) && return nothing
    inner = inside(io, v)
    for i in from:to
        i > from && print(io, ", ")
        show_element(inner, v, i, E)
    end
end

show_known(io::IO, v::AbstractVector, ::Type{T}) where {T} = show_list(io, v, show_prefix(io, v, T))

function show_list(io::IO, v::AbstractVector, ::Type{E}) where {E}
    count = Int(length(v))
    print(io, "[")
    if is_limited(io) && count > 20
        show_elements(io, v, 1, 10, E)
        print(io, "  …  ")
        show_elements(io, v, count - 9, count, E)
    else
        show_elements(io, v, 1, count, E)
    end
    print(io, "]")
end

function show_known(io::IO, a::AbstractArray{S,0}, ::Type) where {S}
    a isa BitArray && return print(io, "BitArray(", Int(a[]), ")")
    return is_unset(a, 1) ? print(io, type_text(io, typeof(a)), "(UndefInitializer())") : show_call(io, "fill", (a[],))
end

function show_known(io::IO, a::AbstractArray, ::Type{T}) where {T}
    if isempty(a)
        refuse_guessed(typeof(a))
        return a isa Array ? print(io, type_text(io, typeof(a)), "(undef, ", join(size(a), ", "), ")") : summary(io, a)
    end
    E = show_prefix(io, a, T)
    rows = size(a, 1)
    columns = size(a, 2)
    check_limit_of_pages(io, a)
    print(io, "[")
    for start in 0:rows*columns:length(a)-1
        ndims(a) > 2 && start > 0 && print(io, ";"^changed_dimension(size(a), start), " ")
        show_page(io, a, start, rows, columns, E)
    end
    size(a, ndims(a)) == 1 && print(io, ";"^ndims(a))
    print(io, "]")
end

function check_limit_of_pages(io::IO, a::AbstractArray)
    ndims(a) > 2 && is_limited(io) && any(d -> size(a, d) > 10, 3:ndims(a)) || return nothing
    unsupported("leaving out pages of an array under :limit")
end

# The highest dimension whose index changes on reaching the element after the first `count`.
function changed_dimension(dims::Tuple, count::Int)
    dimension = 1
    while count % dims[dimension] == 0
        count ÷= dims[dimension]
        dimension += 1
    end
    return dimension
end

# One matrix of an array. Under :limit, only the two first and last of its rows and columns.
function show_page(io::IO, a::AbstractArray, start::Int, rows::Int, columns::Int, ::Type{E}) where {E}
    for i in 1:rows
        if is_limited(io) && 2 < i < rows - 1
            i == 3 && print(io, "; …", " ")
            continue
        end
        i > 1 && print(io, "; ")
        for j in 1:columns
            if is_limited(io) && 2 < j < columns - 1
                j == 3 && print(io, " …")
                continue
            end
            j > 1 && print(io, " ")
            show_element(io, a, start + i + (j - 1) * rows, E)
        end
    end
end

show_known(io::IO, a::Adjoint{<:Real,<:AbstractVector}, ::Type) = show_call(io, "adjoint", (parent(a),))
show_known(io::IO, a::Transpose{<:Number,<:AbstractVector}, ::Type) = show_call(io, "transpose", (parent(a),))
show_known(io::IO, a::CartesianIndices, ::Type) = show_call(io, "CartesianIndices", (map(shown_axis, a.indices),))
show_known(io::IO, a::LinearIndices, ::Type) = show_call(io, "LinearIndices", (a.indices,))
show(io::IO, i::CartesianIndex) = show_call(io, "CartesianIndex", Tuple(i))
show(io::IO, i::CartesianIndex{1}) = print(io, "CartesianIndex(", i[1], ",)")

shown_axis(r) = r
shown_axis(r::OneTo) = last(r)

show_known(io::IO, r::AbstractUnitRange, ::Type) = print(io, repr(first(r)), ":", repr(last(r)))
show_known(io::IO, r::OneTo, ::Type) = print(io, "Base.OneTo(", last(r), ")")
show_known(io::IO, r::Slice, ::Type) = show_call(io, "Base.Slice", (r.indices,))
function show_known(io::IO, r::Union{LinRange,LogRange}, ::Type)
    T = eltype(r)
    context = IOContext(io)
    print(io, r isa LinRange ? "LinRange{" : "LogRange{", T, "}(")
    print(io, typed_text(context, first(r), T), ", ", typed_text(context, last(r), T), ", ", r.len, ")")
end

function show_known(io::IO, r::AbstractRange, ::Type)
    r isa StepRangeLen && iszero(step(r)) && return show_call(io, "StepRangeLen", (first(r), step(r), length(r)))
    print(io, repr(first(r)), ":", repr(step(r)), ":", repr(last(r)))
end

function show_known(io::IO, d::AbstractDict, ::Type{T}) where {T}
    E = eltype(d)
    isempty(d) && refuse_guessed(typeof(d))
    short = has_told_eltype(d, T) || (is_implicit(E) && !isempty(d))
    print(io, short ? type_text(io, type_wrapper(typeof(d))) : type_text(io, typeof(d)), "(")
    if !show_circular(io, d)
        inner = inside(io, d)
        count = 0
        for pair in d
            count > 0 && print(io, ", ")
            show_typed(inner, pair, E)
            count += 1
            if is_limited(io) && count == 10
                print(io, "…")
                break
            end
        end
    end
    print(io, ")")
end

# A collection without indices, as the vector of its items.
function show_as_vector(io::IO, items, ::Type{T}) where {T}
    E = show_prefix(io, items, T)
    show_circular(io, items) && return nothing
    show_list(io, collect(items), E)
end

show_known(io::IO, s::AbstractSet, ::Type) = show_default(io, s)
show_known(::IO, ::IdSet, ::Type) = unsupported("showing an IdSet on one line")
show_known(io::IO, s::KeySet, ::Type{T}) where {T} = show_as_vector(io, s, T)
show(io::IO, values::ValueIterator) = show_as_vector(io, values, Any)
show_known(io::IO, s::BitSet, ::Type) = print(io, "BitSet([", join(s, ", "), "])")

function show_known(io::IO, s::Set, ::Type{T}) where {T}
    isempty(s) && refuse_guessed(typeof(s))
    isempty(s) && return print(io, T === typeof(s) ? "Set" : type_text(io, typeof(s)), "()")
    print(io, "Set(")
    show_as_vector(io, s, T)
    print(io, ")")
end

show(io::IO, e::Enumerate) = show_call(io, "enumerate", (e.itr,))
show(io::IO, z::Zip) = show_call(io, "zip", z.is)
show(io::IO, items::SkipMissing) = show_call(io, "skipmissing", (items.x,))

# The state that it holds may differ from Julia's.
show(io::IO, ::Stateful) = unsupported("printing this iterator: `collect` it first")
