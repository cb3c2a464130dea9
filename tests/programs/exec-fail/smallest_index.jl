# BoundsError: attempt to access an array of length 3 at index -9223372036854775808
println("abc"[input_int()])
