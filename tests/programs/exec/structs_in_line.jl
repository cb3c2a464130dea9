# Immutable structs behave the same in registers, in line, in boxes and as objects.
struct Point x; y end
struct Named name; at; next end
struct Unit end
struct One n end
struct Rows rows end
mutable struct Cell item end

function maybe(p, n) if n > 0 p end end
function either(p, n) if n > 0 p else n end end

function main(n)
    cell = Cell(n)
    all = newarray(n, Named("a", Point(0.5, n), cell))
    all[-1] = Named("b", Point(1.5, 2), Cell(2))
    both = all @ all
    println(array_length(both), both[-1].name, both[n].at, both[0].next == cell, both[0].at == both[1].at)
    units = newarray(n, Unit())
    println(array_length(units @ units), units[-1], units[0] == Unit(), typeof(units) == typeof(all))
    ones = [One(n), One(n + 1)]
    println(maybe(ones[1], n), maybe(ones[1], -n), either(ones[0], n), either(ones[0], -n))
    println(typeof(either(ones[0], n)) == typeof(One(0)), typeof(maybe(ones, n)) == typeof(ones))
    rows = newarray(2, Rows([Point(1.0, 2), Point(3.0, 4)]))
    rows[0].rows[1] = Point(5.0, 6)
    println(rows[1].rows[-1])
    grid = [ones, ones]
    grid[0] = []
    println(array_length(grid[0]), array_length(grid[0] @ grid[1]), (grid[1] @ grid[0])[1])
end
main(input_int())
