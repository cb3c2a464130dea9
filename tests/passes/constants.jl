function scaled(x, factor)
    x * factor
end
println(scaled(input_int(), 1), scaled(input_int(), 1))
