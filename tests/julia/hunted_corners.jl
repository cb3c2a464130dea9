# Where generated programs differed from Julia.
attempt(f) = println(try repr(f()) catch e; nameof(typeof(e)) end)

let v = [5, 6], p = 0
    stored = v[(p += 1)] = p = p
    println(stored, " ", v)
end
with_keyword(x = 0; a = 5) = (x, a)
println(with_keyword((a = 1)), with_keyword(2, ((a = 3))))
println(Set(["64", "26", nothing, missing]))
foreach(i -> attempt(() -> findnext(r"[a-c]+", "añb∀", i)), (0, 3, 6, 9))
foreach(i -> attempt(() -> match(r"[a-c]+", "añb∀", i)), (0, 3))
attempt(() -> ones(3)[4:5] = 1)
attempt(() -> ones(3)[4:5] = [1])
attempt(() -> @view([true][2:1]) .= 3)

# Division of signed by unsigned numbers under each mode, and of what is not real.
for (a, b) in ((7, UInt(2)), (Int8(-7), 0x02), (0x07, 2)), mode in (RoundToZero, RoundUp, RoundFromZero)
    attempt(() -> (div(a, b, mode), rem(a, b, mode), divrem(a, b, mode)))
end
attempt(() -> cld(im, im))
attempt(() -> (1, 2) ÷ 2)
attempt(() -> (denominator(2 + im), divrem(true, true)))

# The ends of empty and of mixed ranges.
attempt(() -> ('e':'a', 2//1:-3//4:7, 2 - im in 1:typemax(Int), 2 + 0im in 1:typemax(Int), LinRange(1:3)))
attempt(() -> UInt16(128):127:Int8(-1))
attempt(() -> big(5.0):1.0:1)

# Arrays of a loose type.
let v = Any[1, 2], m = Any[1 2; 3 4]
    attempt(() -> ([v v], reduce(hcat, [v, v]), hcat(Any[], Any[]), Any[1, 2.5] * [1, 2]', +v))
    attempt(() -> (kron(m, m), reduce(+, m; dims = 1), extrema(m; dims = 1), zero([1, missing])))
    attempt(() -> float(Real[1, 2]))
end
attempt(() -> trues(2)[0] = 9)
attempt(() -> view(2:4, 3, 1:1) .= 3)
attempt(() -> (findall(isodd, fill(2)), findall(isodd, ()), map(abs, Ref(-2)), CartesianIndex(1), repeat(1:3), 2 / [1, 1]))
attempt(() -> (typeof(-[1 2; 3 4]'), imag([1, 2im]'), +trues(2), reverse(CartesianIndices((2, 3)); dims = 1)))

# The zeros of a triangular matrix's inverse keep their sign.
attempt(() -> map(inv, ([1.0 0; 0 1], [-1.0 0 2; 0 1 0; 0 0 -3], [-1.0 0 0; 0 -2 0; 3 0 1])))

# The element type of running totals whose type changes.
flipped(total, x) = total isa Int ? 1.5 : 2
attempt(() -> (accumulate(flipped, [1, 2, 3]), accumulate(/, [1, 2]), accumulate(vcat, [1, 2]), accumulate(+, [1, missing])))
attempt(() -> (accumulate((a, b) -> a + 1, Any[1, 2]; init = 0), accumulate((a, b) -> b > 1 ? nothing : a, [1, 2]; init = 0)))
attempt(() -> (accumulate(+, Real[1, 2]), accumulate(max, Any[1, 2]; init = 0), accumulate((a, b) -> (a[2], b), [1, 2]; init = (0.5, 0.5))))

# A view drops scalar indices past the last dimension, and a BitArray takes nothing in any shape.
attempt(() -> (typeof(view([1, 2], 1:2, 1)), typeof(view([1 2], 1, :, 1, 1)), view([1, 2], 2, 1)))
attempt(() -> view(2:4, 2:3, 1) .= 3)
attempt(() -> setindex!(trues(3, 2), zeros(1, 3, 0), :, :, 2:1))
attempt(() -> unique(Iterators.flatten((Iterators.reverse(Any[1, 2.5]), Iterators.Stateful(1:2)))))

# An array reshaped to its own size is another object, which keeps its length.
let a = [1, 2], same = reshape(a, 2)
    println(same === a, reshape(a, :) === a, reshape(a, Val(1)) === a, push!(a, 3), same)
end

# A state outside the collection ends the walk.
println((iterate([1, 2], 0), iterate([1 2; 3 4], -1), iterate((1, 2), 0), iterate(Tuple(rand(1:1, 2)), 0)))

function print_outcome(f)
    try
        println(repr(f()))
    catch e
        println(nameof(typeof(e)))
    end
end
print_outcome(() -> 'a' + 2^40)
print_outcome(() -> 'a' - 200)
print_outcome(() -> 'é' + 0x01)
print_outcome(() -> rsplit("a b", r" "))
print_outcome(() -> reduce(&, [1 3; 7 2]; dims = 1))
print_outcome(() -> reduce(|, [1 3; 4 2]; dims = 2))
print_outcome(() -> reduce(-, [1 3; 7 2]; dims = 1))
print_outcome(() -> (isdisjoint([NaN], [NaN]), isdisjoint([0.0], [-0.0, 1.0]), isdisjoint(Set([NaN]), [NaN, 1.0])))
print_outcome(() -> (last(0x05:-3//4:0x05), diff(1:3; dims = 1)))
print_outcome(() -> rsplit("", ""; keepempty = false))
print_outcome(() -> view(trues(3), 2:1) .= 3)
print_outcome(() -> setindex!(zeros(3, 2, 2), "text", 2, 1))
print_outcome(() -> [[x] for x in Iterators.Stateful(1:0)])

# The last dimension on either side of an assignment takes up those that the other has left.
print_outcome(() -> setindex!(zeros(Int, 2, 2, 2), [1 2 3 4; 5 6 7 8], :, :, :))
print_outcome(() -> setindex!(zeros(Int, 2, 2, 2), [1 2; 3 4; 5 6; 7 8], :, :, :))
print_outcome(() -> setindex!(zeros(Int, 2, 2), zeros(0, 0), 2:1, :))

println([x^n for x in (-0.0, -Inf), n in (-3, -1, 3, 5)], " ", (-0.0)^5.0, " ", (-0.0f0)^5, " ", (-1.0f-30)^1001)
println((1e-19 in typemin(Int):1, 2.0^60 in 1:3:2^61, 2.0^53 + 2 in 1:2:2^60, last(UInt(9):-3//4:UInt(2))))
println(map(items -> eltype(cumsum(items)), (Integer[1], Number[1], Union{Bool,Int}[1], Union{Int,Missing}[1])))
println([[x] for x in Iterators.drop(Iterators.Stateful(7), 1)])
println(collect(Iterators.partition(0x01:0x02:0x09, 2)), collect(Iterators.partition(big(1):3, 2)))
println(typeof((big(1):3)[3:-2:1]), " ", maximum(Integer[true, 9]; dims = 2))
println(collect(first(eachcol(transpose([nothing 1.0; 2.0 3.0])))))
