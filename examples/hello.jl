# The smallest program. Run it with `pjuliac run hello.jl`.
println("Hello, world!")
