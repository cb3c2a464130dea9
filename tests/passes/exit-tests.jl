for i = 1:input_int() print(i) end
