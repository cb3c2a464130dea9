# The tree of number types, the primitive types, and the unions by which the library groups them.

abstract type Number end
abstract type Real <: Number end
abstract type AbstractFloat <: Real end
abstract type Integer <: Real end
abstract type Signed <: Integer end
abstract type Unsigned <: Integer end

primitive type Bool <: Integer 8 end
primitive type Int8 <: Signed 8 end
primitive type Int16 <: Signed 16 end
primitive type Int32 <: Signed 32 end
primitive type Int64 <: Signed 64 end
primitive type UInt8 <: Unsigned 8 end
primitive type UInt16 <: Unsigned 16 end
primitive type UInt32 <: Unsigned 32 end
primitive type UInt64 <: Unsigned 64 end
primitive type Float32 <: AbstractFloat 32 end
primitive type Float64 <: AbstractFloat 64 end
# Only `subtypes` names this one. Julia has no arithmetic for it either.
primitive type BFloat16 <: AbstractFloat 16 end
primitive type Char <: AbstractChar 32 end

struct Int128 <: Signed
    low::UInt64
    high::UInt64
    Int128(x::Int128) = x
end

struct UInt128 <: Unsigned
    low::UInt64
    high::UInt64
    UInt128(x::UInt128) = x
end

const Int = Int64
const UInt = UInt64
const Cint = Int32
const Cuint = UInt32
const Clong = Int64
const Culong = UInt64
const Clonglong = Int64
const Culonglong = UInt64
const Cshort = Int16
const Cushort = UInt16
const Csize_t = UInt64
const Cssize_t = Int64
const Cptrdiff_t = Int64
const Cintmax_t = Int64
const Cuintmax_t = UInt64
const Cwchar_t = Int32
const Cvoid = Nothing
const Cdouble = Float64
const Cfloat = Float32
const Cchar = Int8
const Cuchar = UInt8

# The integers that fit a register, on which the built-in functions work.
const WordInteger = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64}
const DoubleWord = Union{Int128,UInt128}
const BitSigned = Union{Int8,Int16,Int32,Int64,Int128}
const BitUnsigned = Union{UInt8,UInt16,UInt32,UInt64,UInt128}
const BitInteger = Union{BitSigned,BitUnsigned}
const IEEEFloat = Union{Float32,Float64}
const MachineInteger = Union{Bool,BitInteger}
const MachineNumber = Union{MachineInteger,IEEEFloat}

const Bottom = Union{}
const Callable = Union{Function,Type}
const NTuple{N,T} = Tuple{Vararg{T,N}}
