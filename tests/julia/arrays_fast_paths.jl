# Extremes of floats, masks and BitSets, each against a plain definition.
special = [-Inf, -1.0, -0.0, 0.0, 5e-324, 2.0, Inf, NaN]
larger(a, b) = isless(a, b) ? b : a
smaller(a, b) = isnan(a) || isnan(b) ? NaN : isless(a, b) ? a : b
println(all(isequal(max(a, b), larger(a, b)) && isequal(min(a, b), smaller(a, b)) for a in special, b in special))

function has_right_extremes(n, place, usual, odd)
    xs = fill(usual, n)
    xs[place] = odd
    isequal(extrema(xs), (smaller(usual, odd), larger(usual, odd)))
end
println(all(has_right_extremes(n, place, a, b) for n in 17:33 for place in 1:n for a in special for b in special))

xs = [1.5, 2.5, 3.5]
println(xs[xs.>2], xs[xs.>9], xs[[true, true, true]], [1 2; 3 4][[false, true, true, false]], push!(xs[xs.<2], 0.0))
println(try xs[[true, false]] catch e; typeof(e) end)

spans = [1:1:0, 1:3:70, -200:7:-100, -130:5:400, 300:2:1000]
for op in (union, intersect, setdiff, symdiff)
    println(all(collect(op(BitSet(a), BitSet(b))) == sort(op(collect(a), collect(b))) for a in spans, b in spans))
end
println([count(in(BitSet(a)), BitSet(-300:300)) for a in spans], sum(BitSet(-130:5:400)), typemin(Int) in BitSet(1:9))
