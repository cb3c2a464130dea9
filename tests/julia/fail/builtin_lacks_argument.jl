# pjuliac does not support `getfield(::Type{Bool})`
println(getfield(Bool))
