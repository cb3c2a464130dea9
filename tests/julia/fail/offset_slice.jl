# pjuliac does not support an axis that does not start at 1
println(collect(CartesianIndices((Base.Slice(2:4),))))
