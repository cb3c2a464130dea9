# An empty result has the element type that Julia infers, which is less than the whole program shows.
k = 2
x = 2.5
text = "a b"
names = ["a", "b"]
grid = [1 2; 3 4]
table = Dict("a" => 1)
typed::Int = 3
real::Real = 3
const K = 3
const NAMES = ["a", "b"]
const ANYS = Any[1, 2]
const REALS = Real[1, 2]
const MAYBE = Union{Nothing,Int}[1, 2]
const GAPS = [1, missing]
const COUNTS = Dict("a" => 1)
const LOOSE = Dict{String,Any}("a" => 1)
const BARE = Dict()
BARE[1] = 2
const SEEN = Set([1])
const GRID = [1 2; 3 4]
const LISTS = [[1], [2]]
const STEPS = Function[abs]
abstract type Shape end
struct Circle <: Shape; r::Float64; end
struct Square <: Shape; side::Float64; end
area(c::Circle) = 3c.r^2
area(s::Square) = s.side^2
const SHAPES = Shape[Circle(1), Square(2)]
struct Person; name::String; age; end
const PEOPLE = [Person("a", 1)]
struct Box{T}; item::T; end
mutable struct Node; value::Int; next::Union{Nothing,Node}; end
const NODE = Node(1, nothing)
label(n) = n > 1 ? "big" : "small"
double(n::Int) = 2n
same(n) = n
shifted(n) = n + k
declared(n)::Int = n + k
four(::Int) = 1; four(::String) = 2; four(::Char) = 3; four(::Float64) = 4
three(::Int) = 1; three(::String) = 2; three(::Char) = 3
fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
even(n) = n == 0 ? true : odd(n - 1)
odd(n) = n == 0 ? false : even(n - 1)
nest(n) = n == 0 ? 0 : n + nest(k - 1)
scaled(n; by = 2) = n * by
padded(n, width = 3) = lpad(n, width)
total(ns...) = sum(ns)
function counted(n)
    count = 0
    for j in 1:k
        count += 1
    end
    count
end
function boxed(n)
    sum = 0
    foreach(j -> sum += j, 1:n)
    sum
end
function listed(n)
    list = []
    push!(list, n)
    list
end
function digits_of(n)
    list = Int[]
    for j in 1:k; push!(list, j); end
    list
end
function guarded(n)
    try parse(Int, NAMES[n]) catch; 0 end
end
function found(n)
    at = findfirst(==(n), GRID[:, 1])
    isnothing(at) && return 0
    at
end
function checked(n)
    v = ANYS[n]
    v isa Int || error("no")
    v
end
function drifting(n)
    s = 0
    for j in 1:n; s += j / 2; end
    s
end
const MEMO = Dict()
memoised(n) = get!(() -> 2n, MEMO, n)
const TYPED_MEMO = Dict{Int,Int}()
remembered(n) = get!(() -> n + k, TYPED_MEMO, n)
inferred(f) = println(eltype(map(f, Int[])))

inferred(i -> i * k)
inferred(i -> i * typed)
inferred(i -> real)
inferred(i -> names[i])
inferred(i -> NAMES[k])
inferred(i -> GRID[i, k])
inferred(i -> (i, k))
inferred(i -> (i, (k, "s")))
inferred(i -> k => i)
inferred(i -> [k])
inferred(i -> (a = i, b = K))
inferred(i -> (i, ANYS))
inferred(i -> "$k")
inferred(i -> "n$k")
inferred(i -> "$k$k")
inferred(i -> string(k, k))
inferred(i -> repr(k))
inferred(i -> Symbol("a", k))
inferred(i -> text * "a")
inferred(i -> repeat("a", k))
inferred(i -> i == k)
inferred(i -> i === k)
inferred(i -> isless(i, k))
inferred(i -> i > k ? 1 : 0)
inferred(i -> i > k && i < 9)
inferred(i -> k in SEEN)
inferred(i -> k in NAMES)
inferred(i -> Int(k))
inferred(i -> Float64(k))
inferred(i -> k::Int)
inferred(i -> round(Int, x))
inferred(i -> round(x; digits = 2))
inferred(i -> String(text))
inferred(i -> k // 2)
inferred(i -> length(NAMES))
inferred(i -> isempty(names))
inferred(i -> size(grid))
inferred(i -> size(GRID, k))
inferred(i -> first(ANYS))
inferred(i -> sum(ANYS))
inferred(i -> copy(ANYS))
inferred(i -> unique(ANYS))
inferred(i -> ANYS[i])
inferred(i -> REALS[i] + 1)
inferred(i -> filter(isodd, ANYS))
inferred(i -> map(j -> 1, ANYS))
inferred(i -> count(isodd, ANYS))
inferred(i -> all(isodd, ANYS))
inferred(i -> findall(isodd, ANYS))
inferred(i -> join(ANYS, ", "))
inferred(i -> join(names, ", "))
inferred(i -> argmax(ANYS))
inferred(i -> collect(ANYS))
inferred(i -> pop!(ANYS))
inferred(i -> COUNTS[text])
inferred(i -> get(COUNTS, "a", k))
inferred(i -> haskey(COUNTS, text))
inferred(i -> get(table, "a", 0))
inferred(i -> get(LOOSE, "a", 0))
inferred(i -> length(LOOSE))
inferred(i -> haskey(BARE, i))
inferred(i -> collect(values(LOOSE)))
inferred(i -> first(LOOSE).first)
inferred(i -> Dict("a" => k))
inferred(i -> Dict{Int,Int}(k => k))
inferred(i -> Set{Int}(k))
inferred(i -> merge(LOOSE, LOOSE))
inferred(i -> pop!(COUNTS, text))
inferred(i -> text in keys(COUNTS))
inferred(i -> something(MAYBE[i], 0))
inferred(i -> (i, MAYBE[i]))
inferred(i -> GAPS[i])
inferred(i -> GAPS[i] > 1)
inferred(i -> ismissing(GAPS[i]))
inferred(i -> sum(skipmissing(GAPS)))
inferred(i -> ismissing(k))
inferred(i -> SHAPES[i])
inferred(i -> SHAPES[i] isa Circle)
inferred(i -> typeof(k))
inferred(i -> Int)
inferred(i -> area.(SHAPES))
inferred(i -> Circle(k))
inferred(i -> i > 1 ? Circle(1) : Square(1))
inferred(i -> STEPS[i](1))
inferred(i -> PEOPLE[i])
inferred(i -> PEOPLE[i].age)
inferred(i -> PEOPLE[i].age + 1)
inferred(i -> PEOPLE[i].name => PEOPLE[i].age)
inferred(i -> Person(text, i))
inferred(i -> Box(k))
inferred(i -> NODE.next)
inferred(i -> Node(k, nothing))
inferred(i -> Ref{Int}(k)[])
inferred(i -> double(k))
inferred(i -> same(i))
inferred(i -> declared(i))
inferred(i -> four(i))
inferred(i -> fib(i))
inferred(i -> even(i))
inferred(i -> nest(i))
inferred(i -> scaled(i; by = 2.5))
inferred(i -> padded(i))
inferred(i -> total(i, 2))
inferred(i -> counted(i))
inferred(i -> listed(i))
inferred(i -> digits_of(i))
inferred(i -> found(i))
inferred(i -> drifting(i))
inferred(i -> remembered(i))
inferred(i -> 1:i)
inferred(i -> collect(1:k))
inferred(i -> zeros(Int, k))
inferred(i -> fill(0, k))
inferred(i -> falses(k))
inferred(i -> Int[k, k])
inferred(i -> [])
inferred(i -> Vector{Int}(undef, k))
inferred(i -> Int[k for j in 1:i])
inferred(i -> [j for j in 1:k])
inferred(i -> [j > k ? 1 : 0 for j in 1:i])
inferred(i -> [l for j in 1:i for l in 1:j])
inferred(i -> sum(j * k for j in 1:i))
inferred(i -> sum(j for j in 1:i if j > k))
inferred(i -> count(j -> j > k, 1:i))
inferred(i -> count(==(i), names))
inferred(i -> all(j -> j > k, 1:i))
inferred(i -> filter(j -> j > k, 1:i))
inferred(i -> findfirst(j -> j > k, LISTS[i]))
inferred(i -> findall(j -> j > k, LISTS[i]))
inferred(i -> maximum(length, LISTS))
inferred(i -> join((j * k for j in 1:i), " "))
inferred(i -> Dict(j => i for j in 1:i))
inferred(i -> Set(j * i for j in 1:i))
inferred(i -> map(j -> j * i, LISTS[i]))
inferred(i -> foldl((a, b) -> a * k + b, 1:i; init = 0))
inferred(i -> ntuple(j -> j * i, 3))
inferred(i -> ntuple(identity, i))
inferred(i -> (LISTS[i]...,))
inferred(i -> [LISTS[i]...])
inferred(i -> Circle(LISTS[i]...))
inferred(i -> (1, "a", 'c')[i])
inferred(i -> (1, 2, 3)[k])
inferred(i -> ((a, b) = (i, k); a))
inferred(i -> ((a, b) = NAMES; a))
inferred(i -> ((a, b) = divrem(i, k); a))
inferred(i -> split(NAMES[i]))
inferred(i -> uppercase(text))
inferred(i -> strip(text))
inferred(i -> parse(Int, text))
inferred(i -> tryparse(Int, NAMES[i]))
inferred(i -> text[i])
inferred(i -> lpad(k, 3))
inferred(i -> rpad(text, 3))
inferred(i -> replace(NAMES[i], "a" => text))
inferred(i -> occursin(text, NAMES[i]))
inferred(i -> startswith(NAMES[i], text))
inferred(i -> collect(text))
inferred(i -> string(i; base = k))
inferred(i -> abs(k))
inferred(i -> sqrt(i))
inferred(i -> i % k)
inferred(i -> max(i, k))
inferred(i -> iseven(k))
inferred(i -> hash(k))
inferred(i -> count_ones(k))
inferred(i -> ifelse(i > k, 1, 2))
inferred(i -> zero(k))
inferred(i -> i > 1 ? i : missing)
inferred(i -> i > 2 ? 1 : i > 1 ? 2.5 : 0x01)
inferred(i -> i > 2 ? 1 : i > 1 ? 2.5 : nothing)
inferred(i -> i > 1 ? (1,) : (1, 2))
inferred(i -> i > 1 ? [1] : [])
inferred(i -> CartesianIndex(i, k))
inferred(i -> complex(i, k))
inferred(i -> k isa Int ? k : 0)
inferred(i -> (v = MAYBE[i]; v === nothing ? 0 : v))
inferred(i -> (v = GAPS[i]; !ismissing(v) ? v : 0))
inferred(i -> (v = k; filter(j -> j > v, LISTS[i])))

println([j * k for j in 1:0], [(j, k) for j in 1:0], Int[] .* x, map(String, Symbol[]), Any[] .> 1, Real[] .+ 1)
println(Dict(j => k for j in 1:0), Dict(j => K for j in 1:0), Set(j * k for j in 1:0), Set((j, k) for j in 1:0))
println(map(j -> error("never"), Int[]), [j for j in 1:2 if false])

# An estimate settles even if a loop nests its tuples ever deeper.
println([(v = x,) for x in Iterators.accumulate(tuple, 1:2)], unique(Iterators.accumulate(tuple, 1:2)))
