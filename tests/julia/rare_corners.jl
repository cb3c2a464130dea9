# Lazy strings, parts of the program's own strings, word boundaries, directed rounding, `@inferred`, and redirection.
using Test

items = [1]
text = lazy"items: $items, $(1 + 1)"
push!(items, 2)
println(text, " ", typeof(text), " ", length(text), " ", text == "items: [1, 2], 2", " ", repr(text), " ", uppercase(text))
push!(items, 3)
println(text, typeof(text[1:5]), split(text, ": "))
try
    throw(ArgumentError(lazy"bad $items"))
catch e
    println(sprint(showerror, e), typeof(e.msg))
end

struct Wrapped <: AbstractString
    text::String
end
Base.ncodeunits(w::Wrapped) = ncodeunits(w.text)
Base.codeunit(w::Wrapped) = UInt8
Base.codeunit(w::Wrapped, i::Integer) = codeunit(w.text, i)
Base.isvalid(w::Wrapped, i::Integer) = isvalid(w.text, i)
Base.iterate(w::Wrapped, i::Integer = 1) = iterate(w.text, i)
w = Wrapped(" één twee ")
part = strip(w)
println(typeof(part), typeof(part[3:5]), split(w), part, length(part), collect(part), part == "één twee", String(part), repr(part))
println(parse(Int, strip(Wrapped(" 12 "))), codeunit(part, 1), replace(part, "twee" => 2), part * "!")

for s in ("x² y", "a½b c", "हिन्दी भाषा", "Ⓐb é_1", "plain “quoted” text")
    println([m.offset for m in eachmatch(r"\b", s)], [m.match for m in eachmatch(r"\B\w", s)])
end

setprecision(BigFloat, 64) do
    for mode in (RoundDown, RoundUp)
        setrounding(() -> println(exp(big(1.0)), " ", log(big(3.0)), " ", BigFloat(π), " ", big(1.1)^30), BigFloat, mode)
    end
end

halve(x; by = 2) = x / by
positive(x) = x > 0 ? x : nothing
clipped(x) = x > 0 ? x : 0.0
println(@inferred(halve(3)), @inferred(halve(3; by = 4)), @inferred(Nothing, positive(1)), @inferred((1, 2)[1]))
try
    @inferred clipped(1)
catch e
    println(e.msg)
end

saved = stdout
mktemp() do path, file
    redirect_stdout(file) do
        println("implicit")
        println(stdout, "named")
        println(saved, "saved")
        display([1])
        outer = stdout
        redirect_stdout(() -> (println("lost"); println(outer, "outer")), devnull)
        println(stdout === saved)
    end
    close(file)
    println(repr(read(path, String)), stdout === saved)
end

# Only the first lines of this message are known.
message = try
    halve("a", 2)
catch e
    sprint(showerror, e)
end
println(first(split(message, '\n')), occursin("no method", message), first(message, 20), length(message) > 100)

println(Vector{Int}.parameters, Pair{Int,Char}.types[2], typeof(eachsplit("a,b", ',')), collect(eachrsplit("a,b", ',')))
println(typeof.(((big(1):3) * 2, (0x1:0x9)[1:2:5], (1:9)[0x1:0x2:0x5], Int32(1) .- (Int32(1):Int32(3)))), collect((UInt(1):UInt(3)) * 2))
for attempt in (() -> size([1], 0), () -> permute!([1, 2, 3], [1, 2]), () -> Dict([(1, 2, 3)]), () -> reverse([1, 2], 1, 3))
    try
        attempt()
    catch e
        println(sprint(showerror, e))
    end
end

struct Degrees
    value::Int
end
Base.show(io::IO, d::Degrees) = print(io, d.value, get(io, :typeinfo, Any) == Degrees ? "" : "°")
println(Degrees(1), [Degrees(2)], Any[Degrees(3)], (Degrees(4),), [(Degrees(5), 1)], Dict(1 => Degrees(6)), Set([Degrees(7)]))
display([Degrees(8) Degrees(9)])
try
    Degrees(1) + 1
catch e
    println(e.f, e.f === +)
end
scale(x; by::Int = 2) = x * by
for attempt in (() -> scale(1; times = 3, by = 1), () -> [1, 2][[true, missing]], () -> (x -> x)(1, 2))
    try
        attempt()
    catch e
        line = first(split(sprint(showerror, e), '\n'))
        println(length(line) < 90 && !occursin('#', line) ? line : first(line, 31))
    end
end

scopes = Base.ImmutableDict(Base.ImmutableDict(:a => 1, :b => 2), :a => 3)
println(scopes, scopes[:a], get(scopes, :c, 0), haskey(scopes, :b), length(scopes), collect(keys(scopes)))

# A splat into one of many functions, which have different numbers of fixed parameters.
operations = Dict("+" => +, "-" => -, "*" => *, "/" => /, "max" => max, "sqrt" => sqrt)
for (name, operands) in ("+" => [1, 2, 3], "sqrt" => [4], "max" => [1, 5])
    println(operations[name](operands...))
end

try
    error("traced")
catch e
    redirect_stderr(devnull) do
        @error "failed" exception = (e, catch_backtrace())
        println(stderr, sprint(showerror, e, catch_backtrace()))
    end
    println(first(sprint(showerror, e, catch_backtrace()), 18))
end
for attempt in (() -> deleteat!([1, 2], 2:4), () -> deleteat!([1, 2], 0:1), () -> deleteat!([1, 2], [true]), () -> pop!(falses(0)))
    try
        attempt()
    catch e
        println(sprint(showerror, e))
    end
end

for attempt in (() -> halve("a", 2), () -> Degrees(1, 2), () -> Degrees("a"), () -> "a" + 1)
    try
        attempt()
    catch e
        println(join(split(sprint(showerror, e), '\n')[1:2], '/'))
    end
end
