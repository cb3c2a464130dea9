# Float16: rounding, text, arithmetic and limits.
using Printf, Random

every = reinterpret.(Float16, 0x0000:0x0025:0xffff)
println(hash(join(every, ' ')), " ", all(x -> isequal(parse(Float16, string(x)), x), every))
println(sum(i -> Int(reinterpret(UInt16, Float16(i / 7))), -1000:337:600000))
println(Float16.([0.1, 1e-7, 999.7, 1000, 65504, 65520, -0.0, NaN]), " ", Any[Float16(1), Inf16, -Inf16, NaN16])
display(Float16[1.5 2.25; 1000 NaN])

x = Float16(1.1)
println((x + 1, x * 2.0, x * 2.0f0, x / 3, x^2, x^-1, x^x, sqrt(x), sin(x), x * π, x + 1 // 2, x + big(1), mod(-x, 1)))
println((round(x), floor(Int, x), Int(Float16(3)), x == 1.1, Float16(2048) == 2049, hash(Float16(1)) == hash(1)))
println((eps(Float16), floatmax(Float16), floatmin(Float16), precision(Float16), nextfloat(x), frexp(x), bitstring(x)))
@printf("%.4f %s\n", x, Float16(π))

Random.seed!(1)
println(rand(Float16), rand(Float16, 3))
