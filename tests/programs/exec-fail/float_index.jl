# ArgumentError: an index must be an Int64, not Float64
function hide(x) x end
println([1][hide(0.0)])
