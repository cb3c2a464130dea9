# Numbers from odd text, and numbers as text of a fixed form.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
using Printf
for s in ("", " 12\n", "-0", "+5", "0x1f", "1_0", "1e3", "９", "9223372036854775808", "NaN", "\xff")
    report(tryparse(Int, s), tryparse(UInt8, s, base = 16), tryparse(Float64, s), tryparse(Bool, s))
    fails(() -> parse(Int, s))
end
for x in (0.0, -0.0, 2.5, 1.0e-310, -1.0e21, Inf, NaN)
    @printf("%d|%8.2f|%-10.1e|%+g|%s\n", x, x, x, x, x)
end
report(@sprintf("%05d|%x|%3s|%.1s|%c|%%", typemin(Int), -255, "é", "日本", '😀'), v"1.2.3-a" < v"1.2.3", VERSION >= v"1.12")
fails(() -> parse(Int, 1))
fails(() -> parse(Int, "1", base = 1))
fails(() -> @sprintf("%d", "a"))
report(@sprintf("%a|%A|%+10a", -0.0, 0.1, 5.0e-324), v"1.2.3-a.1".prerelease, VERSION.build)
