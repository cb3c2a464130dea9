# UndefVarError: `y` not defined
function f(c)
    if c y = nothing end
    if y == nothing println("nothing") end
end
f(true)
f(false)
