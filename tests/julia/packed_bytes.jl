# Structs, tuples and bits as bytes.

struct Header
    magic::UInt32
    size::UInt16
    flags::UInt16
end

bytes = collect(0x01:0x10)
headers = reinterpret(Header, bytes)
headers[2] = Header(0xcafebabe, 3, 1)
println(headers, bytes)
println(reinterpret(Float64, [1.0 + 2im]), reinterpret(Tuple{Int,Int}, [1, 2, 3, 4]))
println(reinterpret(UInt64, headers[1]), reinterpret(Header, 1.5), reinterpret(Tuple{UInt16,UInt8}, (0x01, 0x0203)))

io = IOBuffer()
write(io, collect(headers), Ref((1, 'a' - 'b')), BitVector([1, 0, 1]))
seekstart(io)
println(read!(io, Vector{Header}(undef, 2)), read!(io, Ref((0, 0)))[], read!(io, falses(3)), eof(io))

primitive type Octet 8 end
println(reinterpret(Octet, 0x2a))
