# Of two types, a test picks the method.
function size(x::Int64) x end
function size(x::Nothing) 0 end
println(size(if input_int() > 0 input_int() end))
