# Arrays of small immutable structs behave the same however they are stored.
struct Mixed count; price; sold; mark end
struct Triple x::Float64; y::Float64; z::Float64 end
struct Shown n end
struct Held h end
mutable struct Shelf items end
mutable struct Display held end

function main(n)
    items = newarray(n, Mixed(1, -0.0, true, 'é'))
    before = items[1]
    items[1] = Mixed(-7, 2.5, false, 'z')
    items[-1] = items[1]
    println(before, items[1], items[-1], items[0] == before, " ", array_length(items))
    shelf = Shelf(items @ items)
    println(array_length(shelf.items), " ", shelf.items[n + 1].price)

    grid = newarray(2, newarray(n, Triple(1, 2, 3)))
    grid[1] = [Triple(4, 5, 6), Triple(7, 8, 9)]
    println(grid[0][n - 1], grid[1][-1], array_length(grid[1]), array_length(newarray(0, Triple(0, 0, 0))))

    # These two are looked at whole.
    println(newarray(2, Shown(n)), Display(newarray(2, Held(n))))
end
main(input_int())
