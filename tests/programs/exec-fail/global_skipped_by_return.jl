# UndefVarError: `g` not defined
function hide(x) x end
function f() g end
(hide(true) && return; g = 1)
println(f())
