# BoundsError: attempt to access an array of length 0 at index -1
println([][-1])
