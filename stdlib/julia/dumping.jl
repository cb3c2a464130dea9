# `dump`: a value's structure, one field to a line.

"Writes the type and the parts of a value, to `maxdepth` levels."
dump(x; maxdepth::Integer = 8) = dump(IOContext(standard_output(), :limit => true), x; maxdepth)

function dump(io::IO, x; maxdepth::Integer = 8)
    dump_value(IOContext(io), x, Int(maxdepth), "")
    println(io)
end

# The library's other types have fields that Julia's do not.
const DumpsFields = Union{Tuple,NamedTuple,Pair,Complex,Rational,UnitRange,StepRange,CartesianIndex,Some,RefValue,Nothing,Missing}

function dump_value(io::IOContext, x, depth::Int, indent::String)
    T = typeof(x)
    x isa Symbol && return print(io, "Symbol ", x)
    x isa Union{MachineNumber,Float16,Char,String,Enum} && return print(io, T, " ", repr(x))
    x isa DumpsFields || !is_library_type(T) || unsupported("dump of a " * type_string(T))
    nfields(x) == 0 && return print(io, T, " ", repr(x))
    print(io, T)
    (depth <= 0 || show_circular(io, x)) && return nothing
    for i in 1:nfields(x)
        print(io, "\n", indent, "  ", x isa Tuple ? i : fieldname(T, i), ": ")
        isdefined(x, i) ? dump_value(inside(io, x), getfield(x, i), depth - 1, indent * "  ") : print(io, "#undef")
    end
end

is_library_type(::Type{T}) where {T} = isdefined(Base, name_of(T)) || T <: Union{Function,Module}

function dump_value(io::IOContext, a::Array, depth::Int, indent::String)
    print(io, "Array{", eltype(a), "}(", size(a), ")")
    eltype(a) <: Number && return print(io, " ", a)
    (depth <= 0 || isempty(a) || show_circular(io, a)) && return nothing
    for i in eachindex(a)
        if is_limited(io) && 5 < i <= length(a) - 5
            i == 6 && print(io, "\n", indent, "  ...")
            continue
        end
        print(io, "\n", indent, "  ", i, ": ")
        isassigned(a, i) ? dump_value(inside(io, a), a[i], depth - 1, indent * "  ") : print(io, "#undef")
    end
end

function dump_value(io::IOContext, ::Type{T}, depth::Int, indent::String) where {T}
    T isa DataType && (isabstracttype(T) || isprimitivetype(T) || T <: DumpsFields || !is_library_type(T)) ||
        unsupported("dump of the type " * type_string(T))
    kind = T <: Tuple ? "" : isabstracttype(T) ? "abstract type " : isprimitivetype(T) ? "primitive type " : "struct "
    print(io, ismutabletype(T) ? "mutable " : "", kind, T)
    T === Any || print(io, " <: ", supertype(T))
    (depth <= 0 || kind != "struct ") && return nothing
    for name in fieldnames(T)
        print(io, "\n", indent, "  ", name, "::", fieldtype(T, name))
    end
end
