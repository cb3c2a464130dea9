# UndefVarError: `y` not defined
function f(c)
    if c y = 1 end
    y
end
println(f(true))
println(f(false))
