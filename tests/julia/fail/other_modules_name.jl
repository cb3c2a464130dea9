# pjuliac does not support `Meta.parse`
println(Meta.parse("1"))
