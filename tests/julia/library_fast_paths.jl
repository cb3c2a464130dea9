# The edges of the quicker ways to sort, search, draw and do arithmetic on BigInts.

using Base64, Random

scramble(i) = (xor(i * 0x9e3779b97f4a7c15, (i * 0x9e3779b97f4a7c15) >> 31)) * 0xbf58476d1ce4e5b9
digest(items) = foldl((total, x) -> 31 * total + hash(x), items; init = UInt(0))

function sorts_agree(xs)
    plain(a, b) = isless(a, b)
    return all((false, true)) do rev
        order = sortperm(xs; rev, lt = plain)
        sortperm(xs; rev) == order && all(sort(xs; rev) .=== xs[order])
    end
end

for n in (40, 199, 200, 700)
    words = scramble.(1:n)
    wide = words .% Int
    crowded = [x >> (i % 3 * 28) for (i, x) in enumerate(wide)]
    few = [wide .% 5, typemin(Int) .+ (wide .& 7), typemax(Int) .- (wide .& 7)]
    floats = [wide ./ 7.0 .^ (1:n) .% 1e10; NaN; -0.0; 0.0; -NaN; -Inf]
    texts = ["prefix é"[1:i%8] * "\0"^(i % 2) * string(x % 9) for (i, x) in enumerate(words)]
    println(all(sorts_agree, [wide, crowded, few...]), sorts_agree(words .% Int8), sorts_agree(floats), sorts_agree(texts))
end

println([findlast('x', "x"^min(n, 1) * "é"^n) for n in (0, 1, 40, 200)], findlast(==('é'), "éaé"), findprev('a', "aéaa", 3))
println(findlast('a', SubString("abcba", 2, 4)), rsplit("a,b,,é", ','; limit = 3), count(==('a'), SubString("aé"^70, 2)))
println([countlines(IOBuffer(text)) for text in ("", "\n", "a", "a\n", "\n\na", "ab\n"^100)], countlines(IOBuffer("a;b"); eol = ';'))
println(bytes2hex(UInt8[]), bytes2hex(0x0e:0x11), bytes2hex((0xff, 0x00)), repeat([1, 2]; inner = 2), repeat([1]; inner = 0))
println(digest(digest(rand(Xoshiro(n), Bool, n)) for n in (0, 1, 7, 8, 9, 63, 64, 71, 72, 639, 640, 1023, 1024, 1100)))
println(sort(collect(50:-1:1)) == 1:50, sortperm([fill(2, 20); fill(1, 20)])[1:2], unique!([1, 1, 2, 3, 3]), unique!(["a"]), unique!([2, 1, 2]))
println(findmax([1 NaN; 3 NaN]), argmin([2 1; 1 1]), findmin(abs, [-1, 1]), findmax(fill(1)), [isvalid("é"^20 * tail) for tail in ("", "\xed\xa0\x80", "\xc0\x80", "\xc3")])
println([base64encode("aé\xff\0"[1:n]) for n in (0, 1, 2, 4, 5)], base64decode.(["", "YQ==", "YW\nI=", "YWJj", "YQ==YQ==", "YWI"]))

numbers = [big(2)^64, big(2)^64 * 6, big(2)^65, big(3)^90, big(3)^90 * 2, big(6)^70 + 1, big(10)^40 - 1, big(10)^40, big(7)]
signed_numbers = [numbers; -numbers]
println(digest(gcdx(a, b) for a in signed_numbers, b in signed_numbers), ' ', digest(signed_numbers))
println(digest((a & b, a | b, xor(a, b), a * (b - b), a >> 64, a >> 200, a << 128) for a in signed_numbers, b in numbers))
println([ndigits(x; base) for x in signed_numbers[1:10], base in (3, 10, 16, 1000, -10)], ndigits(big(10)^30; pad = 40))
println(digest(powermod(a, b, m) for a in numbers, b in numbers, m in (big(9), big(2)^127 - 1, big(3)^90, big(6)^70)))
println(digest(factorial(big(n)) for n in (0, 1, 20, 21, 128, 129, 300)), ' ', binomial(big(2)^63 + 1, 4), ' ', binomial(big(300), 140))
println(map(text -> tryparse(BigInt, text), (" 1 2345678901234567890123 ", "-", "12345678901234567890é", "0xff")), big(6)^0, big(6)^1)

function overlapping_copy_agrees(to, from, count)
    bytes = [scramble(i) % UInt8 for i in 1:700]
    expected = [to <= i < to + count ? bytes[i-to+from] : bytes[i] for i in 1:700]
    return copyto!(bytes, to, bytes, from, count) == expected
end
println(all(overlapping_copy_agrees(to, from, count) for to in 1:33, from in (1, 17, 40), count in (255, 256, 289, 600)))

numbers, names = Int[], String[]
for i in 1:300
    place = Int(scramble(i) % i) + 1
    insert!(numbers, place, i)
    insert!(names, place, string(i))
end
println(digest(numbers), " ", names == string.(numbers))
cube = reshape(numbers[1:24], 2, 3, 4)
println([digest(accumulate(-, cube; dims, init = 7)) for dims in 1:4], cumsum(cube[:, :, 1] .> 150; dims = 2))
