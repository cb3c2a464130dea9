# Floats to and from text, Printf's corners, and the last bits of the elementary functions.
using Printf
report(xs...) = println(join(map(repr, xs), " | "))
compact(x) = sprint(show, x, context = :compact => true)

for x in (123456.7, 123456.0, 999999.5, 1.0000049, 1.234375, 99999.96, 1.0e-5, -0.00012345678, 5.0e-324, floatmax(), -0.0, NaN, -Inf)
    println(x, " ", compact(x), " ", repr(Float32(x)), " ", compact(Float32(x)), " ", string(Float32(x)))
end
report([tryparse(Float64, s) for s in (" 1.5\n", "+.5e1", "5.", "0x1.8p1", "-inf", "NaN", "1e-320", "1e999", "1e-999", "1f0", "1_0", "", ".")])
report(parse(Float32, "16777217"), tryparse(Float32, "1e39"), parse(Float64, SubString("x2.5y", 2, 4)))
println(try parse(Float64, "1,5") catch e; sprint(showerror, e) end)

@printf("%5.2d|%05.3d|%05d|%#x|%#o|%+f|% f|%#g|%#.0e|%g|%08.2f|%05s|%x\n", 3, 3, 3.7, 0, 0, NaN, NaN, 1.0, 1.0, -0.0, -0.0, "a", 255.0)
@printf("%d|%s|%5c|%*d|%.f|%#s|%#s|%e|%-05d|%X\n", 4 // 2, missing, "ab", -4, 1, 2.5, "a", :b, 0.0, -3, typemin(Int8))
@printf("%.30f|%.1f|%.0f|%.3g|%.3g|%g|%g|%10.4s|\n", 0.1, 1.0e21, 0.5, 999.5, 0.00009999, 1.0e100, 999999.5, "日本語")
for text in ("%5.1f and %-4s%%", "%+.2e%3s")
    println(Printf.format(Printf.Format(text), 2.25, "ab"))
end
println(try Printf.format(Printf.Format("%d"), 1, 2) catch e; sprint(showerror, e) end)

for f in (exp, exp2, exp10, expm1, log, log2, log10, log1p, sin, cos, tan, sinh, cosh, tanh, asinh, atan, cbrt, x -> x^1.7, x -> x^-9, x -> x % 0.7)
    report(f.([1.0, 0.03, 0.99, 2.5, 100.0]))
end
