# `length` counts a word at a time: it must agree with iteration on any bytes, valid or not.
pieces = UInt8[0x41, 0x80, 0xbf, 0x9f, 0xc0, 0xdf, 0xe0, 0xef, 0xf0, 0xf7, 0xf8, 0xff]
function survey(rounds)
    seed = 1
    total = 0
    for round in 1:rounds
        bytes = UInt8[]
        for _ in 1:round%40
            seed = seed * 48271 % 2147483647
            push!(bytes, pieces[seed%length(pieces)+1])
        end
        s = String(bytes)
        length(s) == count(c -> true, s) || println("wrong: ", repr(s))
        total += length(s)
    end
    return total
end
println(survey(400), " ", length("é€😀a"^9), " ", length(SubString("é€😀a"^9, 3, 40)))
println(collect(pairs("aé!")), " ", Dict(pairs("a")), " ", [i for (i, c) in Iterators.reverse(pairs("é!"))], " ", findmax("aéb"))
println(Iterators.take(1:3, 2), " ", Iterators.filter(isodd, [1]), " ", Iterators.product(1:2, "a"))
