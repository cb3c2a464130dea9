# A type of table that is never iterated has other hash codes, which nothing may be able to tell.
function count_distinct(keys::Vector{K}) where {K}
    seen = Set{K}()
    for key in keys
        key in seen ? delete!(seen, key) : push!(seen, key)
    end
    return length(copy(seen)), count(in(seen), keys)
end

numbers = [i * i % 1009 for i in 1:3000]
println(count_distinct(numbers .<< 40))
println(count_distinct(Char.(numbers)))
println(count_distinct([Symbol(:s, n) for n in numbers]))
println(count_distinct(["é"^(n % 11) * string(n ÷ 50) for n in numbers]))
println(count_distinct([(n % 30, n % 7, "x"^(n % 3)) for n in numbers]))
println(count_distinct([digits(n % 200) for n in numbers]))
println(count_distinct([CartesianIndex(n % 30, n % 7) for n in numbers]))
println(count_distinct([0.0, -0.0, NaN, NaN, 1.0]))

# Equal keys of another type are still found.
squares = Dict{Int32,Int}()
for i in 1:100
    squares[Int32(i * i)] = i
end
println(squares[49.0], " ", squares[big(81)], " ", haskey(squares, 4 // 1), " ", haskey(squares, 5))

lengths = Dict{String,Int}()
for word in split("a  bb abcdefgh abcdefghi a abcdefghi", ' ')
    lengths[word] = get(lengths, word, 0) + 1
end
println(lengths["a"], " ", lengths[""], " ", lengths[SubString("xabcdefghi", 2)])

# A table that is first iterated long after it was filled has Julia's order.
late = Dict{Int16,Bool}()
for i in 1:20
    late[Int16(3i)] = isodd(i)
end
println(late[Int16(3)])
println(collect(keys(late)))

# A filter decides what is computed, unless nothing can tell.
println([x for x in 1:10 if x % 3 == 0], Int[x for x in [1.5, 2.0] if isinteger(x)])
println([x + 1 for x in [1, nothing, 2] if x !== nothing], [10 ÷ x for x in -2:2 if x != 0])
println([(print(x); x) for x in 1:6 if iseven(x)])
println(mod.(-9:9, 4), rem.(-9:9, 4), (typemin(Int) + length(numbers) - 3000) % 8)
