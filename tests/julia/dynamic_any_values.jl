# Values whose types are known only while the program runs.
mutable struct Slot
    value
end
table = Dict{String,Any}("n" => 2, "f" => x -> x * x, "T" => Float64)
slots = [Slot(table["n"]), Slot("ab"), Slot(table["T"](3))]
for slot in slots
    slot.value = table["f"](slot.value)
    println(slot.value, " :: ", typeof(slot.value))
end
add(a, b, c) = a + b + c
println(add([1, 2, 3]...))
println(try table["n"](1) catch e; typeof(e) end)
