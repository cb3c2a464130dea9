# UndefVarError: `g` not defined
function f() g end
println("start")
println(f())
g = 1
