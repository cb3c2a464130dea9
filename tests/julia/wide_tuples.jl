# Tuples, named tuples and keywords of more than twelve elements keep their types.
settings = (a = 1, b = 2.5, c = "c", d = 4, e = 5, f = :f, g = 7, h = 8, i = 9, j = 10, k = 'k', l = 12, m = 13, n = 14, o = 15, p = 16, q = 17, r = 18)

println(merge(settings, (b = 0, z = 1)))
println((; first = 0, settings..., c = nothing))
println(map(string, settings))
println(map(tuple, settings, settings).r, reverse(settings), Base.structdiff(settings, (b = 0,)))
println(Base.tail(settings), Base.front(settings), NamedTuple{keys(settings)}(values(settings)) === settings)

inner(; options...) = values(options)
outer(; a, options...) = inner(; options..., last = a)
println(outer(; settings...))

@kwdef struct Wide
    a; b; c; d; e; f; g; h; i; j; k; l; m; n; o; p; q; r
end
println(Wide(settings...), Wide(; settings...) == Wide(settings...))

board = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0)
println([board, reverse(board), board .+ 1, Base.setindex(board, 9, 2)])
println(typeof(map(float, board)), typeof(board[2:end]), typeof(ntuple(identity, Val(20))))
