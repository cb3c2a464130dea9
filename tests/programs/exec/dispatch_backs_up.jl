struct A end
struct B end
function f(x, y) "any" end
function f(x::A, y::A) "AA" end
function f(x::Array, y) "array" end
function f(x::String, y::Int64) "string,int" end
function f(x::Array, y::Float64) "array,float" end
function f(x::A, y) "A_" end
function f(x::B, y::B) "BB" end
function f(x) "one" end
values = [A(), B(), "s", [1], 1, 1.5]
for i = 0:5
    for j = 0:5 print(f(values[i], values[j]), " ") end
    println(f(values[i]))
end
