function raise(a, least) for i = 0:array_length(a) - 1 if a[i] < least a[i] = least end end end
raise(newarray(input_int(), 1), input_int())
