mutable struct Sum total::Float64 end
function add(s, a) for i = 0:array_length(a) - 1 s.total += a[i] end; s end
println(add(Sum(0.0), newarray(input_int(), 1.5)))
