# pjuliac does not support showing the type
println("before")
println(typeof(x -> x))
