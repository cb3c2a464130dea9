function countdown(n)
    n == 0 && return
    countdown(n - 1)
    println(n, n * 2, n * 3, n * 4, n * 5, n * 6, n * 7, n * 8, n * 9, n * 10, n * 11)
end
countdown(input_int())
