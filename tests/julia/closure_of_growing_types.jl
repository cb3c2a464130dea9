# A statement that has run must still fit a closure whose type changes with later stores.
store = Any[1]
make() = (x = store[end]; () -> x)
f = make()
println(f())
push!(store, "two")
g = make()
println(g(), f())
