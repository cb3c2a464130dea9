# large
struct Cell head; tail end
function build(n::Int64)
    if n == 0 return nothing end
    Cell(n, build(n - 1))
end
function total(list::Nothing) 0 end
function total(list::Cell) total(list.tail) + list.head end
println(total(build(1000000)))
