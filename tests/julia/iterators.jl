# Comprehensions and the lazy iterators.
using Base.Iterators: countfrom, cycle, drop, dropwhile, flatten, partition, peel, product, repeated, take, takewhile
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
t([x for x in 1:0]); t([x > 1 ? x : 0.5 for x in 1:2]); t([x > 1 ? x : 0.5 for x in 1:0]); t([x for x in Any[]]); t([x for x in (1, "a")])
t([i * j for i in 1:2, j in 1:2]); t([j for i in 1:3 for j in 1:i if j != 2]); t(collect((1, 2.5))); t(collect(Float64, 1:2)); t(map(!, trues(1)))
t(collect(zip(1:3, "ab"))); t(collect(zip([1 2], [3 4]))); t(collect(enumerate("ab"))); t(collect(zip(countfrom(), [:a]))); p(length(zip(1:5, 1:2)))
rows = [[1, 2], [3, 4], [5, 6]]
p(collect(zip(rows...))); p([sum(x) for x in product(rows...)]); t(collect(product(1:2, "ab"))); t(collect(product(1:0, 1:2))); p(first(product(1:2, 3:4, 5:6)))
t(collect(take(1:9, 2))); t(collect(take(1:2, 9))); t(collect(drop(1:3, 9))); t(collect(take(cycle([1, 2]), 3))); t(collect(cycle(1:2, 2)))
t(collect(takewhile(<(3), countfrom()))); t(collect(dropwhile(<(3), [1, 3, 1]))); t(collect(repeated("a", 2))); t(first(countfrom(1, 0.5), 2))
t(collect(flatten(rows))); t(collect(flatten((1:2, [2.5])))); t(collect(Iterators.flatmap(n -> 1:n, 0:2))); t(collect(Iterators.filter(isodd, 1:3)))
p(collect(partition(1:5, 2))); p(collect(partition([1, 2, 3], 2))); p(collect(partition("aébc", 3))); p(collect(partition(take(countfrom(), 4), 2)))
p(collect(Iterators.reverse([1, 2]))); p(collect(Iterators.reverse("aé"))); p(collect(Iterators.reverse(zip(1:2, "ab")))); p(last("a" => 1))
p(collect(Iterators.accumulate(*, 1:4, init = 2))); p(peel(Int[])); p(collect(peel(1:3)[2])); p(last(2x for x in 1:3)); p(isempty(x for x in 1:0))
stream = Iterators.Stateful("abcd")
p(popfirst!(stream)); p(peek(stream)); p(collect(take(stream, 2))); p(isempty(stream)); p(collect(stream)); p(peek(stream))
struct Countdown
    from::Int
end
Base.iterate(c::Countdown, n = c.from) = n < 1 ? nothing : (n, n - 1)
Base.iterate(r::Iterators.Reverse{Countdown}, n = 1) = n > r.itr.from ? nothing : (n, n + 1)
Base.length(c::Countdown) = c.from
t(collect(Countdown(2))); t(map(x -> 2x, Countdown(2))); p(collect(Iterators.reverse(Countdown(2)))); p(foldr(-, Countdown(3))); p(2 in Countdown(3))
fails(() -> take(1:2, -1)); fails(() -> partition(1:2, 0)); fails(() -> first(x for x in 1:0)); fails(() -> popfirst!(stream)); fails(() -> length(Iterators.filter(isodd, 1:2)))

# `zip` takes nothing for nothing from an iterator that is used up, and stops first where `take` has ended.
let io = IOBuffer("a\nb\nc\nd"), numbers = Iterators.Stateful(1:7)
    println(collect(zip(eachline(io), 1:2)), readline(io))
    println(collect(zip(numbers, "ab")), collect(zip(numbers, numbers)), collect(numbers))
    noisy(name) = ((print(name, k, " "); k) for k in 1:9)
    foreach(println, zip(noisy("a"), noisy("b"), Iterators.take(noisy("c"), 2)))
end
println(collect(Iterators.flatten(((x for x in 1:2), (2x for x in 1:2)))))

struct Tens end
Base.keys(::Tens) = 1:2
Base.getindex(::Tens, i) = 10i
foreach(println, Iterators.reverse(Tens()))
println(try first(Iterators.reverse(Set(1))) catch e; typeof(e) end)
