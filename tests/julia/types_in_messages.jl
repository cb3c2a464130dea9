# A message names the type that a value has, of all those that it could have had.
abstract type Shape end
struct Circle <: Shape end
area(::Circle) = 1

function report(attempt)
    try
        attempt()
    catch e
        println(first(split(sprint(showerror, e), '\n')))
    end
end

values = Any[missing, 1, "a", 2.0, 'c', :s, (1,), nothing]
for x in values
    report(() -> area(x))
    report(() -> area(x, 1, values[2]))
    report(() -> x ? 1 : 2)
    report(() -> x::Circle)
end
report(() -> values[2](1))
report(() -> Shape())
report(() -> area(Circle(); scale = 2))
