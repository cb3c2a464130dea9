# Where generated programs differed from Julia.
attempt(f) = println(try repr(f()) catch e; nameof(typeof(e)) end)

let v = [5, 6], p = 0
    stored = v[(p += 1)] = p = p
    println(stored, " ", v)
end
with_keyword(x = 0; a = 5) = (x, a)
println(with_keyword((a = 1)), with_keyword(2, ((a = 3))))
println(Set(["64", "26", nothing, missing]))
foreach(i -> attempt(() -> findnext(r"[a-c]+", "añb∀", i)), (0, 3, 6, 9))
foreach(i -> attempt(() -> match(r"[a-c]+", "añb∀", i)), (0, 3))
attempt(() -> ones(3)[4:5] = 1)
attempt(() -> ones(3)[4:5] = [1])
attempt(() -> @view([true][2:1]) .= 3)
