# Programs that the specialiser once got wrong.

# Arrays of many types meet in one loop; each must keep its own layout.
function halved(a)
    b = similar(a)
    for i in eachindex(a)
        b[i] = a[i] >> 1
    end
    b
end
for T in (Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64)
    println(repr(halved([(i * 0x9e3779b97f4a7c15) % T for i in 1:3])[2]))
end

# A captured variable whose cell is made on either of two paths.
function captured(n)
    t = n == 0 ? 3 : (n,)
    t = (() -> t)()
end
println(captured(length(ARGS)), captured(length(ARGS) + 1))

# A `Type{...}` is more specific than `DataType`, unless it is any type at all.
struct Holder{T} end
which_one(::DataType) = "kind"
which_one(::Type{Holder{T}}) where {T} = "holder"
which_one(::Type{<:Number}) = "number"
which_one(::Type) = "any"
println(which_one.([Holder{Int}, Int, String, Holder]))

# The order in which a union prints.
println(Union{Char,Tuple{},Nothing,Tuple,Symbol,BigInt,String,SubString{String},UnitRange,Array})
