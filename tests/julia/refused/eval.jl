# pjuliac does not support `eval`
unused() = ccall(:clock, Int32, ())
println("not run")
eval(1)
