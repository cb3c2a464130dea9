function squares(n)
    item = 1
    state = 1
    while state <= n
        println(item * item)
        item = state + 1
        state = state + 1
    end
end
squares(input_int())
