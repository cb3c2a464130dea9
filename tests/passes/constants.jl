function digit(digits, n)
    digits[n]
end
println(digit("0123456789", input_int()))
