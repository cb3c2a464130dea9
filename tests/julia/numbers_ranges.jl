# Ranges: their ends, lengths, elements and arithmetic.
report(xs...) = println(join(map(repr, xs), " | "))
failure(f) = try f() catch e; typeof(e) end
report(5:2, 1:3:11, 10:-3:0, 1:2:0, 1:-1:5, 0x01:0x03, 'a':2:'f', 1 // 2:2, Base.OneTo(-1), Int8(1):2, failure(() -> 1:0:5))
report(length(5:2), length(10:-3:0), length(0x00:0xff), length(Int8(-128):Int8(2):Int8(127)), length('a':'z'), isempty(1:-1:2), size(1:3))
report(collect(typemax(Int)-1:typemax(Int)), collect(0xfe:0xff), collect(3:-1:1), collect(1:0), collect(typemin(Int):typemax(Int):0))
report((2:5)[2], (1:10)[2:3:end], (10:10:50)[2:3], (1:5)[end:-1:1], (1:5)[3:2], ('a':'e')[2:3], failure(() -> (1:3)[0]), failure(() -> (1:3)[2:4]))
report(3 in 1:5, 2.5 in 1:5, 7 in 1:3:20, 8 in 20:-3:1, 'c' in 'a':'z', 1 in 1:0, 0.3 in 0:0.1:1, 0.35 in 0:0.1:1, "a" in 1:2, NaN in 1:2)
report(sum(1:100), sum(1:0), sum(10:-3:0), sum(0.1:0.1:1), maximum(5:-1:1), extrema(2:4), failure(() -> minimum(1:0)), reverse(1:3:8), sort(3:-1:1))
report(1:3 == 1:1:3, 1:0 == 5:4, 1:3 == 1.0:3.0, intersect(1:10, 5:20), intersect(1:2:20, 1:3:20), intersect(1:3, 7:9), intersect(1:10, 0:4:20))
report((1:3) .+ 1, 1 .- (1:3), 2 .* (1:3), (1:3) ./ 2, (1:3) * 0.1, -(1:3), (1:3) + (4:6), (1:2:5) .- 1, (1:3) .+ 0.5, (0:0.5:1) .* 3, (0:0.5:1) + (1:3))
for r in (0:0.1:0.5, 1:-0.3:0, -0.3:0.1:0.3, 0.5:3, 1.0:0.0, 0:pi/4:pi, 1e-9:1e-9:4e-9, (0:0.1:1)[2:3:end], reverse(0:0.1:0.3))
    report(r, length(r), collect(r))
end
for r in (range(0, 1, 7), range(-1.1, 2.3, length = 4), range(0, 2pi, 4), range(-ℯ, pi, 5), range(1, 1, 1), range(1.1, step = 1.1, length = 3))
    report(r, collect(r))
end
report(collect(0f0:0.1f0:0.3f0), collect(range(0f0, 1f0, 4)), collect(LinRange(0, 1, 4)), LinRange(1, 2, 3)[2], step(0:0.1:1))
report(range(1, 5), range(2, length = 3), range(stop = 10, length = 3), range(0, step = 5, length = 3), range(1, 9, step = 4), range(length = 2))
report(failure(() -> range(0, 1, length = 1)), failure(() -> range(0, 1, length = -1)), failure(() -> 0:0.0:1), mod(0, 1:7), clamp(9, 1:5))
