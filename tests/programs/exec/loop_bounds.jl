for i = 9223372036854775806:9223372036854775807 print(i, " ") end
for i = -9223372036854775808:-9223372036854775807 print(i, " ") end
for i = 1:0 print("never") end
function f(n)
    for i = 1:n
        n = 0
        print(i)
        i = 10
    end
    n
end
println(f(3))
