# Ranges that are empty, that reach the limits of their type, or whose length is not an Int.
shown(x) = (display(x); nothing)

include("shared/edge.jl")

edge(() -> 1:0:3)
edge(() -> (5:1, length(typemin(Int):typemax(Int)), sum(0x01:0xff), 1.5 in 1:3, 2 ∉ 1:2:9))
edge(() -> (range(stop = 6), range(0, 1, 0), range(0, 1//1, 3), Base.OneTo(-1)))
edge(() -> range(0, 1, 1))
edge(() -> (('a':'e') .+ 1, intersect('a':'e', 'c':'é'), findall(in(2:3), 0:5), 2 .\ (1:3), sort!(1:2)))
edge(() -> (big(1):3) .^ 40)
edge(() -> (collect((big(7):-2:1)[2:end]), (Int128(1):4)[[1, 1]], searchsorted(UInt(1):UInt(4), 2)))
edge(() -> (accumulate(max, UInt(1):UInt(2)), [Int128(1):2; 3]))
edge(() -> collect(logrange(0.3, 1234.5, 4)))
edge(() -> logrange(0, 1, 3))
edge(() -> shown(logrange(1, 1000; length = 40)))
edge(() -> shown(LinRange(0, 1, 100)))
