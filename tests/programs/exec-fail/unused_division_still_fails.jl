# DivideError: integer division of 1 by zero
function f(n)
    1 % n
    println("no")
end
f(0)
