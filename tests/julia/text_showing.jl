# show of structs and containers: type prefixes, cycles and the properties of a stream.
report(xs...) = println(join(map(repr, xs), " | "))
mutable struct Node
    value::Int
    next::Node
    Node(value) = new(value)
end
struct Box{T}
    item::T
end
struct Empty end
node = Node(1)
println(node)
node.next = Node(2)
node.next.next = node
boxed = Box(Any[])
push!(boxed.item, (1, boxed))
table = Dict{Int,Any}()
table[1] = table
println(node, " ", boxed, " ", table, " ", [node])
println(Box(Int8[1]), Box{Any}("s"), [Box(true)], [Empty()], Box(nothing), Ref(1), Val(1), undef, :)
println(Union{Missing,Bool}[true, missing], Any[true], [1f10, NaN32], [(true, 1f0)], [true => 1f0], [(a = true,)])
println([Some(1)], Any[Some(1)], [1 // 2, 2], Any[2 // 1], [1f0im], [π], [Int], [sum], Function[+, sum])
println(Pair{Any,Any}(1, 2), Pair{Any,Any}[1 => 2], Pair[1 => 2], 1 => 2 => 3, (+) => 1, sin ∘ cos, !isodd)
println((), (1,), (;), (var"a b" = 1, c = "d"), Tuple([1, 2]), Tuple([0x1]), Tuple(Int[]))
println(Array[[1]], AbstractVector[[1]], Tuple[(1,)], [[Int8[]]], Union{Missing,Vector{Int8}}[Int8[1]], b"ab")
println(Set([true]), Set{Int}(), [Set{Int}()], Set{Any}([1]), BitSet([1, 2]), keys(Dict(1 => 2)), values(Dict(1 => 0x2)))
println(Dict{Int,Int}(), [Dict{Int,Int}()], Dict(1 => Dict(1 => true)), Dict(1 => Int[]), Dict{Any,Any}(1 => true), pairs((a = 1,)))
println(1:0, " ", 'a':'c', " ", 0x1:0x3, " ", 0.0:0.5:1, " ", LinRange(0, 1, 3), " ", Base.OneTo(3), " ", CartesianIndex(1, 2), CartesianIndices((2, 3)))
println(zeros(0, 0, 2), trues(0), trues(0, 2), [1, 2]', fill(0x1), fill(1, 1, 1, 1), fill(1, 2, 1, 2, 1), fill(true, 1, 1, 2, 2))
println(1.5 - 0.0im, " ", complex(NaN, Inf), " ", im, " ", 0x1 + 0x2 * im, " ", 1 // 2 - 3 // 4 * im, " ", complex(1, typemin(Int)))
println(enumerate([1]), zip([1], "a"))
report(repr(1 / 3 => 1 + 2im, context = :compact => true), sprint(show, [0x1], context = :typeinfo => Vector{UInt8}))
io = IOContext(stdout, :limit => true, :depth => 2)
report(get(io, :depth, 0), get(stdout, :depth, 0), haskey(io, :compact), io[:limit])
println(io, collect(1:30), fill(1, 5, 5), Dict(i => i for i in 1:12))
printstyled("plain", 1, "\n", color = :green)
report(sprint(io -> printstyled(io, "a\nb", color = :light_blue, bold = true, italic = true), context = :color => true))
struct Nested end
Base.show(io::IO, ::Nested) = print(io, "<", string(1, [2], "$(3)x"), ">")
Base.show(io::IO, t::Tuple{Empty,Empty}) = print(io, "two")
report(string("a", Nested(), "b"), [(Empty(), Empty())])
double(x) = 2x
println(double, " ", [double, sin], " ", [(1,), (1, 2)], " ", ["a", SubString("b")], " ", StepRangeLen(1, 0, 2), " ", [:⊞, :∇, :→, :.≤])
println(view(Vector{String}(undef, 2), 1:2), view([1, 2], [2]), LinearIndices((2,)), skipmissing([1]), showable("text/plain", 1))
