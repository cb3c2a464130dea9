# How many methods a function has, and which module defines a thing.
module Outer
module Inner
struct Thing end
end
end
greet(name, greeting = "Hello") = greeting * name
display(greet)
greet() = ""
println(length(methods(greet)), " ", nameof(typeof(greet)), " ", parentmodule(greet))
println(parentmodule(Outer.Inner.Thing), " ", parentmodule(Outer.Inner), " ", fullname(Outer.Inner))

primitive type Byte 8 end
println(reinterpret(Int8, reinterpret(Byte, 0xff)))

items = Any[]
pair = (items, 1)
push!(items, pair)
println(pair, " ", items)
