# What the library's functions are called on: each makes a new value, since a call may change it.
# But for the last few, no number is so large that an array of that length, or a loop to it, would not end.

struct Point
    x::Int
    y::Float64
end
@enum Colour red green blue

# The program's own types, each with the least that its supertype asks for.
struct Squares <: AbstractVector{Int}
    count::Int
end
Base.size(s::Squares) = (s.count,)
Base.getindex(s::Squares, i::Int) = (checkbounds(s, i); i^2)

struct Grid <: AbstractMatrix{Float64}
    cells::Matrix{Float64}
end
Base.size(g::Grid) = size(g.cells)
Base.getindex(g::Grid, i::Int, j::Int) = g.cells[i, j]
Base.setindex!(g::Grid, x, i::Int, j::Int) = g.cells[i, j] = x

struct Table <: AbstractDict{Int,Int}
    entries::Dict{Int,Int}
end
Base.length(t::Table) = length(t.entries)
Base.iterate(t::Table, state...) = iterate(t.entries, state...)
Base.get(t::Table, key, default) = get(t.entries, key, default)
Base.setindex!(t::Table, value, key) = (t.entries[key] = value; t)
Base.delete!(t::Table, key) = (delete!(t.entries, key); t)

struct Bag <: AbstractSet{Int}
    items::Vector{Int}
end
Base.length(b::Bag) = length(b.items)
Base.iterate(b::Bag, state...) = iterate(b.items, state...)
Base.push!(b::Bag, x) = (x in b.items || push!(b.items, x); b)
Base.delete!(b::Bag, x) = (filter!(!=(x), b.items); b)

struct Countdown
    from::Int
end
Base.iterate(c::Countdown, next = c.from) = next < 1 ? nothing : (next, next - 1)
Base.length(c::Countdown) = c.from

struct Word <: AbstractString
    text::String
end
Base.ncodeunits(w::Word) = ncodeunits(w.text)
Base.codeunit(::Word) = UInt8
Base.codeunit(w::Word, i::Integer) = codeunit(w.text, i)
Base.isvalid(w::Word, i::Integer) = isvalid(w.text, i)
Base.iterate(w::Word, i::Integer = 1) = iterate(w.text, i)

struct Steps <: AbstractRange{Int}
    count::Int
end
Base.first(::Steps) = 2
Base.last(s::Steps) = 2s.count
Base.step(::Steps) = 2
Base.length(s::Steps) = s.count
Base.getindex(s::Steps, i::Int) = (checkbounds(s, i); 2i)
Base.iterate(s::Steps, i::Int = 1) = i > s.count ? nothing : (2i, i + 1)

struct Dual <: Number
    value::Float64
    slope::Float64
end
Dual(x::Real) = Dual(x, 0)
Base.promote_rule(::Type{Dual}, ::Type{<:Real}) = Dual
Base.:+(a::Dual, b::Dual) = Dual(a.value + b.value, a.slope + b.slope)
Base.:-(a::Dual, b::Dual) = Dual(a.value - b.value, a.slope - b.slope)
Base.:*(a::Dual, b::Dual) = Dual(a.value * b.value, a.value * b.slope + a.slope * b.value)
Base.:/(a::Dual, b::Dual) = Dual(a.value / b.value, (a.slope * b.value - a.value * b.slope) / b.value^2)

struct Count <: Integer
    n::Int
    Count(n::Union{Signed,Bool}) = new(n)
end
Base.Int(c::Count) = c.n
Base.promote_rule(::Type{Count}, ::Type{Int}) = Count
Base.:+(a::Count, b::Count) = Count(a.n + b.n)
Base.:-(a::Count, b::Count) = Count(a.n - b.n)
Base.:*(a::Count, b::Count) = Count(a.n * b.n)
Base.rem(a::Count, b::Count) = Count(rem(a.n, b.n))
Base.div(a::Count, b::Count) = Count(div(a.n, b.n))
Base.:<(a::Count, b::Count) = a.n < b.n
Base.:<=(a::Count, b::Count) = a.n <= b.n
Base.show(io::IO, c::Count) = print(io, "#", c.n)

struct Metres <: Real
    length::Float64
    Metres(x::Union{Integer,AbstractFloat}) = new(x)
end
Base.promote_rule(::Type{Metres}, ::Type{<:Union{Int,Float64}}) = Metres
Base.:+(a::Metres, b::Metres) = Metres(a.length + b.length)
Base.:-(a::Metres, b::Metres) = Metres(a.length - b.length)
Base.:*(a::Metres, b::Metres) = Metres(a.length * b.length)
Base.:/(a::Metres, b::Metres) = Metres(a.length / b.length)
Base.:-(a::Metres) = Metres(-a.length)
Base.:<(a::Metres, b::Metres) = a.length < b.length
Base.:<=(a::Metres, b::Metres) = a.length <= b.length

const OPERANDS = Any[
    () -> 0,
    () -> 1,
    () -> 2,
    () -> 3,
    () -> -1,
    () -> -7,
    () -> 10,
    () -> true,
    () -> false,
    () -> 0x02,
    () -> 0xff,
    () -> Int8(-128),
    () -> Int32(5),
    () -> UInt(4),
    () -> Int128(-3),
    () -> big(6),
    () -> 0.0,
    () -> -0.0,
    () -> 0.5,
    () -> 2.0,
    () -> -2.5,
    () -> NaN,
    () -> Inf,
    () -> -Inf,
    () -> 1.5f0,
    () -> -0.0f0,
    () -> Float16(2.5),
    () -> big(1.5),
    () -> 3 // 4,
    () -> -5 // 2,
    () -> 2 // 1,
    () -> 1 + 2im,
    () -> -1.5 + 0.0im,
    () -> im,
    () -> π,
    () -> missing,
    () -> nothing,
    () -> 'a',
    () -> 'é',
    () -> '7',
    () -> ' ',
    () -> "",
    () -> "a",
    () -> "12",
    () -> "-1.5e2",
    () -> " ab,a c\n",
    () -> "añb€a",
    () -> "a\xffb",
    () -> SubString("xa/b.cx", 2, 6),
    () -> :a,
    () -> r"a",
    () -> r"(b)?$",
    () -> match(r"(?<a>b)(x)?", "abc"),
    () -> (),
    () -> (2,),
    () -> (2, 1),
    () -> (3, 1, 2),
    () -> (1, 2.5, 'a'),
    () -> (a = 1, b = 2.5),
    () -> 1 => 2,
    () -> 'a' => "z",
    () -> 1:0,
    () -> 1:3,
    () -> 2:2,
    () -> -1:4,
    () -> 5:-2:1,
    () -> Base.OneTo(2),
    () -> 0.0:0.5:1.0,
    () -> LinRange(1, 2, 3),
    () -> 'a':'c',
    () -> Int[],
    () -> [2],
    () -> [2, 1],
    () -> [3, 1, 2],
    () -> [1, 2, 2, 5],
    () -> UInt8[0x61, 0x62, 0xff],
    () -> Float64[],
    () -> [0.5, -0.0, 2.0],
    () -> [1.0, NaN, -Inf],
    () -> [1 // 2, 2 // 3],
    () -> [1 + 2im, 3 - im],
    () -> [true, false, true],
    () -> [1, 2, 3] .> 1,
    () -> [1, missing, 3],
    () -> Any[],
    () -> Any[1, 2.5, 3],
    () -> ['b', 'a'],
    () -> ["b", "a", "ccc"],
    () -> [[1, 2], [3, 4]],
    () -> [(1, 'a'), (0, 'b')],
    () -> [1 => 2, 3 => 4],
    () -> view([4, 3, 2, 1], 2:4),
    () -> [1 2; 3 4],
    () -> [2.0 1.0; 1.0 4.0],
    () -> [3 1 2; 6 5 4],
    () -> [true false; true true],
    () -> [1, 2, 3]',
    () -> zeros(Int, 0, 2),
    () -> fill(2),
    () -> reshape(collect(1:4), 2, 1, 2),
    () -> Diagonal([1, 2]),
    () -> I,
    () -> CartesianIndex(2, 1),
    () -> CartesianIndices((2, 2)),
    () -> Dict(1 => 2, 3 => 4),
    () -> Dict("a" => 1.5),
    () -> Dict{Symbol,Any}(),
    () -> keys(Dict(1 => 2)),
    () -> values(Dict(1 => 2)),
    () -> Set([1, 2, 3]),
    () -> Set{Int}(),
    () -> BitSet([2, 5]),
    () -> (2x for x in 1:3),
    () -> zip(1:2, "ab"),
    () -> enumerate([5, 6]),
    () -> skipmissing([1, missing, 3]),
    () -> Ref(2),
    () -> Some(1),
    () -> IOBuffer("ab\ncd"),
    () -> IOBuffer(),
    () -> Point(1, 2.5),
    () -> green,
    () -> Date(2024, 2, 29),
    () -> DateTime(2023, 12, 31, 23, 59, 1),
    () -> Day(3),
    () -> Month(1),
    () -> v"1.2.3",
    () -> Int,
    () -> UInt8,
    () -> Float64,
    () -> Bool,
    () -> BigInt,
    () -> Rational{Int},
    () -> ComplexF64,
    () -> Real,
    () -> Any,
    () -> Char,
    () -> String,
    () -> Vector{Int},
    () -> Tuple{Int,Float64},
    () -> Union{Int,Missing},
    () -> Point,
    () -> Val(2),
    () -> undef,
    () -> (:),
    () -> RoundUp,
    () -> RoundNearest,
    () -> identity,
    () -> abs,
    () -> (+),
    () -> (-),
    () -> max,
    () -> isodd,
    () -> isless,
    () -> ==(2),
    () -> isletter,
    () -> string,
    () -> 4,
    () -> 16,
    () -> 100,
    () -> Int16(300),
    () -> UInt32(7),
    () -> 1.0,
    () -> 1.0e10,
    () -> 0.1,
    () -> 123.456,
    () -> 1.0f-3,
    () -> big(-40)^15,
    () -> 0 // 1,
    () -> 0.5 - 2.0im,
    () -> 'A',
    () -> '\n',
    () -> '€',
    () -> "ab",
    () -> "Hello, World",
    () -> "a,b,,c",
    () -> "0x1F",
    () -> "true",
    () -> "3//4",
    () -> "1 + 2im",
    () -> "2024-02-29",
    () -> "ÀÉ ßİ",
    () -> "/a/../b/",
    () -> s"<\0>",
    () -> r"\s+",
    () -> r"(\w)(\w)"i,
    () -> r"",
    () -> Symbol("a b"),
    () -> (1, 1),
    () -> (1.5, -2.0),
    () -> ("a", "b"),
    () -> (1:2, 1:3),
    () -> ((1, 2), (3, 4)),
    () -> (b = 'x', c = [1]),
    () -> "a" => "b",
    () -> r"a" => uppercase,
    () -> 2 => missing,
    () -> 1:2,
    () -> 1:10,
    () -> 0:3:9,
    () -> 0x01:0x03,
    () -> 1.0:-0.25:0.0,
    () -> 0.1f0:0.1f0:0.3f0,
    () -> 1//2:1//2:2,
    () -> Date(2024, 1, 30):Day(1):Date(2024, 2, 1),
    () -> [1, 2, 3],
    () -> [5, 3, 8, 1, 9, 2, 7, 3],
    () -> [1.5, 2.5],
    () -> Float32[3, 1, 2],
    () -> Int8[100, 100, -3],
    () -> [big(2), big(3)],
    () -> [1, nothing],
    () -> Real[1, 0.5],
    () -> [:a, :b],
    () -> split("x yy x"),
    () -> codeunits("aé"),
    () -> falses(2, 2),
    () -> [[1], Int[], [2, 3]],
    () -> [(a = 1,), (a = 0,)],
    () -> [CartesianIndex(1, 2), CartesianIndex(2, 2)],
    () -> [1 2; 3 4]',
    () -> transpose([1.0 2.0 0.0; 0.0 3.0 4.0]),
    () -> [1+im 2; 0 3im],
    () -> [4.0 1.0 0.0; 1.0 3.0 1.0; 0.0 1.0 2.0],
    () -> ['a' 'b'; 'c' 'd'],
    () -> [1 missing; 3 4],
    () -> [2;;],
    () -> view([1 2 3; 4 5 6], :, 2:3),
    () -> view([1 2 3; 4 5 6], 1, :),
    () -> view([5, 6, 7], [3, 1]),
    () -> reshape(1:6, 2, 3),
    () -> UpperTriangular([1.0 2.0; 0.0 3.0]),
    () -> eachcol([1 2; 3 4]),
    () -> CartesianIndex(2),
    () -> LinearIndices((2, 2)),
    () -> Dict(:a => 1, :b => 2),
    () -> Dict('a' => [1], 'b' => [2, 3]),
    () -> pairs((a = 1, b = 2)),
    () -> pairs([5, 6]),
    () -> Set(["a", "b"]),
    () -> Set([2.0, 0.5]),
    () -> (x for x in [3, 1, 2] if x > 1),
    () -> (x + y for x in 1:2, y in 1:2),
    () -> (k => k^2 for k in 1:3),
    () -> Iterators.product(1:2, 'a':'b'),
    () -> Iterators.flatten([[1], [2, 3]]),
    () -> Iterators.take(Iterators.countfrom(), 3),
    () -> Iterators.partition(1:5, 2),
    () -> Iterators.reverse([1, 2]),
    () -> Iterators.Stateful(1:3),
    () -> eachsplit("a b"),
    () -> Time(13, 5),
    () -> Hour(5),
    () -> Year(-1),
    () -> Week(1) + Hour(2),
    () -> dateformat"y-m-d",
    () -> Int8,
    () -> Int128,
    () -> Float32,
    () -> Float16,
    () -> BigFloat,
    () -> Integer,
    () -> Symbol,
    () -> Nothing,
    () -> Vector,
    () -> Matrix{Float64},
    () -> Dict{String,Int},
    () -> Set{Int},
    () -> NTuple{2,Int},
    () -> Union{Nothing,Float64},
    () -> Colour,
    () -> Date,
    () -> Day,
    () -> RoundDown,
    () -> RoundToZero,
    () -> RoundNearestTiesUp,
    () -> (*),
    () -> (/),
    () -> (&),
    () -> (==),
    () -> (>),
    () -> min,
    () -> sqrt,
    () -> length,
    () -> first,
    () -> sum,
    () -> tuple,
    () -> vcat,
    () -> isspace,
    () -> uppercase,
    () -> ismissing,
    () -> in([1, 2]),
    () -> Base.Order.Reverse,
    () -> Union{Int,Float64}[2, 0.5, 2.0],
    () -> Union{Int,String}[1, "a", 1],
    () -> Union{Int8,UInt8}[Int8(-1), 0xff, 0x01],
    () -> Union{Float32,Float64}[0.5f0, 0.1],
    () -> Union{Int8,Int16}[Int8(100), Int16(300), Int8(100)],
    () -> Union{Int,Float64}[1 2.5; 3 4],
    () -> Union{Int,UInt8}[1 0xff; -3 0x04],
    () -> Real[1 2.5; 3 1//2],
    () -> Rational[1//2, big(2)//3, 1//2],
    () -> Rational[1//2 1//3; 1//4 1//5],
    () -> Complex[1 + 2im, 0.5im],
    () -> AbstractFloat[2.5, 0.5f0, -1.0],
    () -> Number[1, 2.5, 3],
    () -> Union{Char,String}['b', "a"],
    () -> Set{Union{Int,Float64}}([1, 2.5]),
    () -> Dict{Union{Int,Float64},Real}(1 => 0.5, 2.5 => 3),
    () -> Integer[3, 0x01, true],
    () -> AbstractString["b", SubString("a")],
    () -> Union{Int,Missing}[2, 1],
    () -> UInt[2, 1],
    () -> UInt(1):UInt(2),
    () -> Int32(2):Int32(-1):Int32(1),
    () -> (0:2) * im,
    () -> (0x01, 0x02),
    () -> Dict{Any,Any}(1 => "a", 2.5 => :b),
    () -> Any[[1, 2], 3],
    () -> [Point(1, 2.5), Point(0, 1.0)],
    () -> [red, blue],
    () -> [0.0 -0.0; -0.0 -0.0],
    () -> Squares(3),
    () -> Squares(0),
    () -> Grid([2.0 1.0; 0.5 4.0]),
    () -> Table(Dict(1 => 2, 3 => 4)),
    () -> Bag([3, 1]),
    () -> Countdown(3),
    () -> Word("a é1"),
    () -> Metres(2),
    () -> Metres(-0.5),
    () -> [Metres(3), Metres(1)],
    () -> Metres,
    () -> Steps(3),
    () -> Dual(2, 1),
    () -> [Dual(2, 1), Dual(3, 0)],
    () -> [Dual(2, 1) Dual(1, 0); Dual(0, 0) Dual(3, 0)],
    () -> Count(2),
    () -> Count(6),
    () -> [Count(2), Count(1)],
    # Only for functions that end whatever their operands.
    () -> typemax(Int),
    () -> typemin(Int),
    () -> typemax(UInt),
    () -> typemax(Int) - 1:typemax(Int),
    () -> typemin(Int):typemin(Int) + 1,
    () -> 1 << 62,
    () -> (1 << 62, 4),
    () -> 1.0e308,
    () -> 5.0e-324,
]
const EXTREMES = 9

const KEYWORDS = Any[
    (;),
    (dims = 1,),
    (dims = 2,),
    (dims = 3,),
    (dims = (1, 2),),
    (init = 0,),
    (init = 0.5,),
    (rev = true,),
    (by = abs,),
    (lt = >,),
    (digits = 1,),
    (sigdigits = 1,),
    (base = 2,),
    (pad = 4,),
    (limit = 2,),
    (count = 1,),
    (keep = true,),
    (keepempty = false,),
    (length = 3,),
    (step = 2,),
    (atol = 0.6,),
    (inner = 2,),
    (corrected = false,),
]
