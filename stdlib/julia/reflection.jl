# Asking about types, fields and properties.

"`x.name`."
getproperty(x, name::Symbol) = getfield(x, name)
getproperty(t::Tuple, i::Int) = t[i]

@constprop function getproperty(T::Type, name::Symbol)
    name === :parameters && return TypeList(type_parameters(T))
    name === :types && return TypeList(fieldtypes(T))
    name === :super && return type_supertype(T)
    name === :name && return typename(T)
    unsupported("the fields of a type object")
end

"Stands for Julia's `SimpleVector`."
struct TypeList{T<:Tuple}
    items::T
end

@constprop getindex(list::TypeList, i::Integer) = list.items[i]
getindex(list::TypeList, indices::AbstractVector) = TypeList(list.items[indices])
length(list::TypeList) = length(list.items)
firstindex(::TypeList) = 1
lastindex(list::TypeList) = length(list.items)
keys(list::TypeList) = keys(list.items)
iterate(list::TypeList, i::Int = 1) = iterate(list.items, i)
to_tuple(list::TypeList) = list.items
==(a::TypeList, b::TypeList) = a.items == b.items
show(io::IO, list::TypeList) = show_call(io, "svec", list.items)

"What the types made from one declaration share. `W` is that type with no parameters given."
struct TypeName{W} end

typename(::Type{T}) where {T} = TypeName{type_wrapper(T)}()
show(io::IO, ::TypeName{W}) where {W} = print(io, "typename(", W, ")")

@constprop function getproperty(::TypeName{W}, name::Symbol) where {W}
    name === :name ? name_of(W) : name === :wrapper ? W : unsupported("this field of a type's name")
end

"`x.name = value`, converted to the type of the field."
@constprop function setproperty!(x, name::Symbol, value)
    T = fieldtype(typeof(x), name)
    setfield!(x, name, value isa T ? value : convert(T, value))
end

@constprop setproperty!(m::Module, name::Symbol, value) = setfield!(m, name, value)

getglobal(m::Module, name::Symbol) = getfield(m, name)
@constprop setglobal!(m::Module, name::Symbol, value) = setfield!(m, name, value)

@constprop function isdefinedglobal(m::Module, name::Symbol, allows_imports::Bool = true)
    allows_imports ? isdefined(m, name) : unsupported("isdefinedglobal without imports")
end

propertynames(x) = x isa Array ? () : fieldnames(typeof(x))
propertynames(x, private::Bool) = propertynames(x)
hasproperty(x, name::Symbol) = x isa DifferentInside ? hasfield(typeof(x), name) : name in propertynames(x)

"The usual types whose fields are not Julia's."
const DifferentInside = Union{BigInt,BigFloat,BitArray,BitSet,Dict,IdDict,IOBuffer,IOStream,Regex,Type,VersionNumber}

"The names of the fields of a type, as a tuple."
function fieldnames(::Type{T}) where {T}
    T === Union{} && throw_argument_error(roughly("The empty type does not have fields."))
    hides_names = T <: NamedTuple && T !== NamedTuple && field_names(T) === () && !type_is_concrete(T)
    hides_names && unsupported("the fields of " * type_string(T))
    is_open = type_is_abstract(T) || T isa Union || T === NamedTuple || T <: Tuple && ends_repeated(T)
    is_open && throw_argument_error("type does not have a definite number of fields")
    T <: Array && return (:ref, :size)
    T <: DifferentInside && unsupported("the fields of " * type_string(T))
    T <: Union{DoubleWord,String} ? () : field_names(T)
end

function fieldname(T::Type, i::Integer)
    T <: Tuple && return 1 <= i <= fieldcount(T) ? Int(i) : throw_bounds_error(T, i)
    count = fieldcount(T)
    i < 1 && throw_argument_error("Field numbers must be positive integers. $i is invalid.")
    i > count && throw_argument_error("Cannot access field $i since type $T only has $count field$(count == 1 ? "" : "s").")
    fieldnames(T)[i]
end

fieldindex(T::Type, name::Symbol) = hasfield(T, name) ? findfirst(==(name), fieldnames(T)) : throw_field_error(T, name)
fieldcount(T::Type) = nfields(fieldnames(T))
Core.nfields(x) = x isa Union{Tuple,NamedTuple} ? nfields(x) : fieldcount(typeof(x))
function fieldtypes(::Type{T}) where {T}
    T <: Array && unsupported("the fields of " * type_string(T))
    return types_of_fields(T, Val(fieldcount(T)))
end
hasfield(T::Type, name::Symbol) = !type_is_abstract(T) && has_name(name, field_names(T)...)

types_of_fields(::Type, ::Val{0}) = ()
types_of_fields(::Type{T}, ::Val{n}) where {T,n} = (types_of_fields(T, Val(n - 1))..., fieldtype(T, n))

"The Symbol that names a type, a function or a module."
nameof(x::Union{Type,Module}) = name_of(x)
function nameof(f::Function)
    is_anonymous(f) && unsupported("the name of an anonymous function")
    return f isa Colon ? :Colon : f isa Union{Fix1,Fix2} ? :Fix : name_of(f)
end
is_anonymous(f) = type_is_closure(typeof(f)) && startswith(String(name_of(f)), '#')
nameof(::Type{F}) where {F<:Function} = startswith(type_string(F), "typeof(") ? Symbol("#", name_of(F)) : name_of(F)

"The module that defines a type, a function or a module of the program's."
function parentmodule(x::Union{Type,Function,Module})
    x === Main && return Main
    home = own_module(x)
    return home === nothing ? unsupported("`parentmodule` of something that the program does not define") : home
end

"The names of a module and of those around it, the outermost first."
function fullname(m::Module)
    (m === Main || m === Base) && return (nameof(m),)
    return (fullname(parentmodule(m))..., nameof(m))
end

"Stands for the methods of a function of the program's. Only their number is known."
struct MethodList
    count::Int
end

"The methods of a function of the program's, to be counted."
function methods(f::Function)
    count = own_module(f) === nothing ? nothing : own_method_count(f)
    return count === nothing ? unsupported("counting the methods of a function of the library's") : MethodList(count)
end
length(list::MethodList) = list.count
isempty(list::MethodList) = list.count == 0
iterate(::MethodList, state...) = unsupported("looking into `methods`")
getindex(::MethodList, i) = unsupported("looking into `methods`")
show(io::IO, ::MethodList) = unsupported("showing `methods`")

supertype(T::Type) = T isa Union ? throw(MethodError(supertype, (T,))) : type_supertype(T)

"The types that are declared directly below an abstract type of the program's, or of real numbers, by their names."
subtypes(T::Type) = !isabstracttype(T) ? Type[] : sort!(Any[library_subtypes(T)..., type_subtypes(T)...]; by = string)

function library_subtypes(::Type{T}) where {T}
    T === Real && return (AbstractFloat, AbstractIrrational, Integer, Rational)
    T === AbstractFloat && return (BFloat16, BigFloat, Float16, Float32, Float64)
    T === AbstractIrrational && return (Irrational,)
    T === Integer && return (Bool, Signed, Unsigned)
    T === Signed && return (BigInt, union_members(BitSigned)...)
    T === Unsigned && return union_members(BitUnsigned)
    return own_module(T) === nothing ? unsupported("the subtypes of " * type_string(T)) : ()
end

supertypes(::Type{T}) where {T} = T === Any ? (Any,) : (T, supertypes(type_supertype(T))...)

"The nearest type in the tree of types that holds all the given ones."
typejoin() = Union{}
typejoin(A::Type) = A
typejoin(A::Type, B::Type) = type_join(A, B)
typejoin(A::Type, B::Type, rest...) = fold_tuple(typejoin, type_join(A, B), rest)

"The type of the values that belong to both."
function typeintersect(::Type{A}, ::Type{B}) where {A,B}
    A <: B && return A
    B <: A && return B
    A isa Union && return Union{map(Member -> typeintersect(Member, B), union_members(A))...}
    B isa Union && return typeintersect(B, A)
    is_apart = type_is_concrete(A) || type_is_concrete(B) || !(type_wrapper(A) <: type_wrapper(B) || type_wrapper(B) <: type_wrapper(A))
    is_apart ? Union{} : unsupported("typeintersect of two abstract types")
end

"`typejoin`, but Nothing and Missing stay apart in a Union."
function promote_typejoin(::Type{A}, ::Type{B}) where {A,B}
    B <: A && return A
    A <: B && return B
    if Nothing <: A || Nothing <: B
        Union{Nothing,promote_typejoin(nonnothingtype(A), nonnothingtype(B))}
    elseif Missing <: A || Missing <: B
        Union{Missing,promote_typejoin(nonmissingtype(A), nonmissingtype(B))}
    else
        type_join(A, B)
    end
end

nonnothingtype(::Type{T}) where {T} = union_without(Nothing, union_members(T)...)

"`T` without Missing."
nonmissingtype(::Type{T}) where {T} = union_without(Missing, union_members(T)...)

union_without(::Type) = Union{}

function union_without(::Type{Dropped}, ::Type{T}, rest...) where {Dropped,T}
    T === Dropped ? union_without(Dropped, rest...) : Union{T,union_without(Dropped, rest...)}
end

uniontypes(T::Type) = Any[union_members(T)...]

isconcretetype(T) = T isa Type && type_is_concrete(T)
isabstracttype(T) = T isa Type && type_is_abstract(T)
isprimitivetype(T) = T isa Type && T !== Union{} && (type_is_primitive(T) || T <: DoubleWord)
isstructtype(T) = T isa Type && nfields(union_members(T)) == 1 && !type_is_abstract(T) && !isprimitivetype(T)
ismutabletype(T) = T isa Type && (type_is_mutable(T) || T === String || T === Symbol || T === BigInt || T === Regex || T === DataType)
ismutable(x) = ismutabletype(typeof(x))
isimmutable(x) = !ismutable(x)
isbitstype(T) = T isa Type && type_is_bits(T)
isbits(x) = type_is_bits(typeof(x))
issingletontype(T) = isbitstype(T) && type_size(T) == 0
isiterable(::Type{T}) where {T} = hasmethod(iterate, Tuple{T})

"The number of bytes in a value, or in each value of a type."
sizeof(x) = sizeof(typeof(x))

function sizeof(::Type{T}) where {T}
    (type_is_concrete(T) || T isa Union) && T !== String && T !== Symbol || error(roughly("Type does not have a definite size."))
    size = type_is_bits(T) || !(T <: Union{DifferentInside,Tuple}) ? type_size(T) : nothing
    size === nothing ? unsupported("the size of " * type_string(T)) : size
end

"Where a field starts, in bytes, as C would lay out the struct."
function fieldoffset(::Type{T}, i::Integer) where {T}
    isbitstype(T) || unsupported("fieldoffset of a type that is not plain bits")
    1 <= i <= fieldcount(T) || throw_bounds_error(T, i)
    offset = 0
    for k in 1:i
        alignment = datatype_alignment(fieldtype(T, k))
        offset = cld(offset + (k == 1 ? 0 : sizeof(fieldtype(T, k - 1))), alignment) * alignment
    end
    UInt(offset)
end

datatype_alignment(::Type{T}) where {T} = isprimitivetype(T) ? sizeof(T) : max(1, 1, map(datatype_alignment, fieldtypes(T))...)

"The bytes that a value takes in Julia, with all that it refers to."
summarysize(x) = isbits(x) ? sizeof(x) : unsupported("summarysize of a " * type_string(typeof(x)))
summarysize(s::String) = 8 + sizeof(s)

Typeof(x) = x isa Type ? Type{x} : typeof(x)
promote_op(f, types...) = return_type(f, types...)

"Whether one method of `f` accepts all arguments of these types."
hasmethod(f, ::Type{T}) where {T<:Tuple} = has_method_for(f, T)
hasmethod(f, types::Tuple) = has_method_for(f, Tuple{types...})

"Whether a global is a constant that has its value."
@constprop isconst(m::Module, name::Symbol) = is_constant_global(m, name) && isdefined(m, name)
