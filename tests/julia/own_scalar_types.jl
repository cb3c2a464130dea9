# Numbers, strings and streams of the program, with the generic code.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
struct Residue <: Number
    value::Int
    Residue(n::Integer) = new(mod(n, 7))
end
Base.:+(a::Residue, b::Residue) = Residue(a.value + b.value)
Base.:*(a::Residue, b::Residue) = Residue(a.value * b.value)
Base.inv(a::Residue) = Residue(invmod(a.value, 7))
Base.promote_rule(::Type{Residue}, ::Type{<:Integer}) = Residue
report(Residue(3) + 5, Residue(3)^5, Residue(3)^-2, prod(Residue[]), evalpoly(Residue(2), (1, 2, 3)), Residue(3) == 10, iszero(Residue(7)))
fails(() -> Residue(1) < Residue(2))
struct Name <: AbstractString
    text::String
end
Base.ncodeunits(name::Name) = ncodeunits(name.text)
Base.codeunit(name::Name, i::Integer...) = codeunit(name.text, i...)
Base.isvalid(name::Name, i::Integer) = isvalid(name.text, i)
Base.iterate(name::Name, i::Integer = 1) = iterate(name.text, i)
name = Name(" Zoé 12")
report(name, name[4], name[2:4], length(name), uppercase(name), strip(name), findfirst('é', name), replace(name, "o" => "0"), parse(Int, Name("12")))
struct Tally <: IO
    bytes::Vector{UInt8}
end
Base.write(io::Tally, byte::UInt8) = (push!(io.bytes, byte); 1)
Base.read(io::Tally, ::Type{UInt8}) = popfirst!(io.bytes)
Base.eof(io::Tally) = isempty(io.bytes)
tally = Tally([])
println(tally, 1.5, 'é', [1, 2])
report(write(tally, 0x4142), readlines(tally))
