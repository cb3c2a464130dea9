# The messages of the built-in exceptions.
report(xs...) = println(join(map(repr, xs), " | "))
failure(f) = try f() catch e; typeof(e) end
message(f) = try f() catch e; println(first(split(sprint(showerror, e), '\n'))) end
message(() -> Int(3.5))
message(() -> UInt8(256))
message(() -> UInt(-1))
message(() -> [1, 2][3])
message(() -> zeros(2, 2)[3, 1])
message(() -> (1:3)[2:4])
message(() -> (1, 2)[3])
message(() -> Dict("a" => 1)["b"])
message(() -> 1 ÷ 0)
message(() -> log(-2))
message(() -> Base.checked_add(typemax(Int), 1))
message(() -> 0 // 0)
message(() -> "s"::Int)
message(() -> (a = 1,).b)
message(() -> convert(Int, "a"))
message(() -> error("code ", 7))
message(() -> rethrow())
message(() -> throw(DimensionMismatch("2 and 3")))
report(ErrorException("x"), ArgumentError("y"), DomainError(-1, "z"), KeyError(:k), DivideError(), failure(() -> throw(1.5)))
try
    Int(0.5)
catch e
    println(e)
end
foreach(n -> println(try Base.Checked.checked_pow(-2, n) catch e; e.msg end), (6, 63, 64, 70))
