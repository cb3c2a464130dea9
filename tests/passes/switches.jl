function f(n)
    if n == 1 print('a') elseif n == 2 print('b') elseif n == 3 print('c')
    elseif n == 4 print('d') elseif n == 6 print('e') end
end
f(input_int())
