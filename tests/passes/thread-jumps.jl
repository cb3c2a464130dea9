# The second test is decided by the way that the first went.
function f(n)
    found = false
    if n > 0 print(1); found = true end
    if found print(2) else print(3) end
end
f(input_int())
