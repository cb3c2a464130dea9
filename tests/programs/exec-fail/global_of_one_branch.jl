# UndefVarError: `g` not defined
function hide(x) x end
if hide(false) g = 1 end
println(g)
