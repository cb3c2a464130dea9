# pjuliac does not support showing the type `IOContext`
println(typeof(IOContext(IOBuffer(), :compact => true)))
