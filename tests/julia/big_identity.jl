# A BigInt is an object: `===` asks whether two are the same one, not whether they are equal.
struct Held
    x::BigInt
end
a, b, huge = big(7), big(7), big(2)^100
println((a === a, a === b, (a,) === (b,), Held(a) == Held(a), Held(a) == Held(b)))
println((a + 0 === a, -(-huge) === huge, a^1 === a, sum([a]) === a, deepcopy(a) === a))
println((abs(a) === a, big(a) === a, copy(a) === a, a << 0 === a))
println(length(Set([Held(a), Held(b), Held(a)])), " ", length(IdDict(a => 1, b => 2)))
println(big(1.5) === big(1.5))
