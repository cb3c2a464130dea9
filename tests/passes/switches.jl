function f(n)
    if n == 1 print('a') elseif n == 2 print('b') elseif n == 3 print('c')
    elseif n == 4 print('d') elseif n == 6 print('e') elseif n == 7 print('f')
    elseif n == 8 print('g') elseif n == 9 print('h') elseif n == 10 print('i')
    elseif n == 11 print('j') end
end
f(input_int())
