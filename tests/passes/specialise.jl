# No annotation, and yet every value is a plain integer.
function ack(m, n)
    if m == 0 n + 1 elseif n == 0 ack(m - 1, 1) else ack(m - 1, ack(m, n - 1)) end
end
println(ack(input_int(), input_int()))
