# The first literal is only read. The second is changed, so it is still copied.
function f(i)
    digits = "0123456789"
    changed = "abc"
    changed[0] = digits[i]
    println(changed)
end
f(input_int())
