# Under `:compact`, as in a matrix or a table, a name has no module before it.
module Parts
struct Holder{T}
    item::T
end
struct Empty end
@enum Side left right
twice(x) = 2x
end

display([Parts.Holder(1) Parts.Holder(Parts.Empty())])
display([Parts.Holder(1), Parts.Holder(2)])
display(Dict(1 => Parts.Holder(Parts.Empty())))
for x in (Parts.Holder{Parts.Empty}, Parts.left, Parts.twice, [Parts.left], Ref(2), Parts.Empty() => 1, Union{Parts.Empty,Int})
    println(repr(x; context = :compact => true), "  ", repr(x))
end
