# Lazy iterators that are empty, endless or nested, and the types that they print.

include("shared/edge.jl")

edge(() -> (collect(enumerate("hé")), collect(zip(1:0, 1:2)), iterate(1:0), foreach(error, ())))
edge(() -> length(zip(Iterators.countfrom(), Iterators.repeated(1))))
edge(() -> Iterators.take(1:5, -1))
edge(() -> Iterators.drop(Iterators.take(Iterators.take(1:5, 4), 3), 2))
edge(() -> Iterators.reverse([1, 2]))
edge(() -> Iterators.accumulate(+, [1]))
edge(() -> typeof(Iterators.Stateful([1])))
edge(() -> collect(Iterators.flatten((1:2, (), [3.0]))))
edge(() -> (collect(Iterators.product(1:2, 1:0)), Base.IteratorSize(Iterators.filter(isodd, 1:2))))
edge(() -> collect(Iterators.partition((x => 1 for x in 1:3), 2)))
edge(() -> (map(+, [1, 2, 3], 1:2), join(map(uppercase, ("é", "b")), ", ")))
edge(() -> map(abs, Set([1])))
edge(() -> (collect(Iterators.reverse(skipmissing([1, missing, 2]))), Base.IteratorSize(zip(1:2, [1 2]))))
