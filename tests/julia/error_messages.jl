# The type of each common error, and the first line of its message.
struct Insufficient <: Exception; need::Float64; end
Base.showerror(io::IO, e::Insufficient) = print(io, "need ", e.need)

tries = [
    () -> sqrt(-1),
    () -> [1,2][3],
    () -> Dict(1=>2)[5],
    () -> parse(Int, "x1"),
    () -> Int(2.5),
    () -> 1 ÷ 0,
    () -> "é"[2],
    () -> first([]),
    () -> pop!(Int[]),
    () -> factorial(21),
    () -> [1,2] + [1,2,3],
    () -> throw(Insufficient(2)),
    () -> (@assert 1 > 2 "bad"),
    () -> (@assert 1 > 2),
    () -> error("a", 1),
    () -> undefined_thing,
    () -> UInt8(300),
    () -> (1,2)[3],
    () -> maximum(Int[]),
    () -> reshape(1:6, 4, 2),
    () -> parse(Float64, ""),
    () -> [1 2]*[1 2],
    () -> (1.5)::Int,
    () -> nothing.x,
    () -> 2^-1,
    () -> only([1,2]),
    () -> Char(-1),
    () -> "abc"[5],
    () -> 0//0,
    () -> zeros(-1),
    () -> log(-2.0),
    () -> Base.checked_add(typemax(Int), 1),
    () -> (a = 1, b = 2).c,
    () -> [1,2,3] .+ [1,2],
    () -> something(nothing),
    () -> rand(1:0),
    () -> 1:0:5,
    () -> if 1 end,
    () -> pop!(Set([1]), 2),
    () -> deleteat!([1], 3),
    () -> repeat("a", -1),
    () -> Vector{String}(undef,1)[1],
    () -> (x = [1]; x[1] = 1.5),
]
for t in tries
    try t(); println("ok") catch e; println(typeof(e), " | ", first(split(sprint(showerror, e), '\n'))) end
end
try try error("a") catch e; rethrow(ArgumentError("w: $(e.msg)")) finally println("fin") end catch e; println(e) end
