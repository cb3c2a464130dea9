# The product moves out. The division may fail, so it stays behind the printing.
function f(n, a, b) for i = 1:n print(a * b + i); print(div(a, b)) end end
f(input_int(), input_int(), input_int())
