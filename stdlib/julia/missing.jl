# `missing`: an unknown value. Arithmetic passes it on, and logic has three values.

struct Missing end

const missing = Missing()

ismissing(x) = x === missing

"The first argument that is not `missing`."
coalesce() = missing
coalesce(x, rest...) = x === missing ? coalesce(rest...) : x

const NumberOrMissing = Union{Number,Missing}

+(::Missing, ::NumberOrMissing) = missing
+(::Number, ::Missing) = missing
-(::Missing, ::NumberOrMissing) = missing
-(::Number, ::Missing) = missing
*(::Missing, ::Union{NumberOrMissing,AbstractString,AbstractChar}) = missing
*(::Union{Number,AbstractString,AbstractChar}, ::Missing) = missing
/(::Missing, ::NumberOrMissing) = missing
/(::Number, ::Missing) = missing
^(::Missing, ::NumberOrMissing) = missing
^(::Number, ::Missing) = missing
div(::Missing, ::NumberOrMissing) = missing
div(::Number, ::Missing) = missing
rem(::Missing, ::NumberOrMissing) = missing
rem(::Number, ::Missing) = missing
mod(::Missing, ::NumberOrMissing) = missing
mod(::Number, ::Missing) = missing

div(::Missing, ::NumberOrMissing, ::RoundingMode) = missing
div(::Number, ::Missing, ::RoundingMode) = missing
fld(::Missing, ::NumberOrMissing) = missing
fld(::Number, ::Missing) = missing
cld(::Missing, ::NumberOrMissing) = missing
cld(::Number, ::Missing) = missing
atan(::Missing, ::NumberOrMissing) = missing
atan(::Number, ::Missing) = missing
log(::Missing, ::NumberOrMissing) = missing
log(::Number, ::Missing) = missing
hypot(::Missing, ::NumberOrMissing) = missing
hypot(::Number, ::Missing) = missing
isapprox(::Missing, b; keywords...) = missing
isapprox(::Number, ::Missing; keywords...) = missing
clamp(::Missing, low, high) = missing

zero(::Type{Union{Missing,T}}) where {T<:Number} = zero(T)
one(::Type{Union{Missing,T}}) where {T<:Number} = one(T)
float(::Type{Union{Missing,T}}) where {T<:Number} = Union{Missing,float(T)}
zero(::Type{Missing}) = missing
one(::Type{Missing}) = missing
float(::Type{Missing}) = Missing

function round(::Type{T}, ::Missing, ::RoundingMode = RoundNearest) where {T}
    Missing <: T && return missing
    name = type_string(T)
    throw(MissingException(string("cannot convert a missing value to type ", name, ": use Union{", name, ", Missing} instead")))
end

*(::Missing) = missing
adjoint(::Missing) = missing
transpose(::Missing) = missing
complex(::Missing) = missing
ispow2(::Missing) = missing
+(::Missing) = missing
-(::Missing) = missing
!(::Missing) = missing
~(::Missing) = missing
abs(::Missing) = missing
abs2(::Missing) = missing
sign(::Missing) = missing
inv(::Missing) = missing
float(::Missing) = missing
zero(::Missing) = missing
one(::Missing) = missing
iseven(::Missing) = missing
isodd(::Missing) = missing
isnan(::Missing) = missing
isfinite(::Missing) = missing
isinf(::Missing) = missing
round(::Missing, ::RoundingMode; keywords...) = missing
sin(::Missing) = missing
cos(::Missing) = missing
tan(::Missing) = missing
asin(::Missing) = missing
acos(::Missing) = missing
atan(::Missing) = missing
sinh(::Missing) = missing
cosh(::Missing) = missing
tanh(::Missing) = missing
asinh(::Missing) = missing
acosh(::Missing) = missing
atanh(::Missing) = missing
exp2(::Missing) = missing
exp10(::Missing) = missing
expm1(::Missing) = missing
log2(::Missing) = missing
log10(::Missing) = missing
log1p(::Missing) = missing
cbrt(::Missing) = missing
real(::Missing) = missing
imag(::Missing) = missing
conj(::Missing) = missing
isinteger(::Missing) = missing
isreal(::Missing) = missing
iszero(::Missing) = missing
oneunit(::Missing) = missing
oneunit(::Type{Union{Missing,T}}) where {T<:Number} = oneunit(T)

(&)(::Missing, b::Union{Integer,Missing}) = b === false ? false : missing
(&)(a::Integer, ::Missing) = missing & a
|(::Missing, b::Union{Integer,Missing}) = b === true ? true : missing
|(a::Integer, ::Missing) = missing | a
xor(::Missing, ::Union{Integer,Missing}) = missing
xor(::Integer, ::Missing) = missing

# `missing` sorts after everything else.
isless(::Missing, ::Missing) = false
isless(::Missing, b) = false
isless(a, ::Missing) = true
