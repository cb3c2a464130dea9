# MethodError: no method matching -(::Char)
function hide(x) x end
println(-hide('a'))
