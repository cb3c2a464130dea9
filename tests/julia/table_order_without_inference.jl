# Julia sizes a table for a generator only if it infers the elements, and the size decides the order.
offset = 1
const FIXED = 1
typed::Int = 1
shifted(x) = x + offset
logged(x) = (offset; x)
struct Loose; id; end
struct Firm; key::Int; end

order(table) = println(join(table isa Dict ? keys(table) : table, ' '))
order(Dict(i => i + FIXED for i in 1:15))
order(Dict(i => i + typed for i in 1:15))
order(Dict(i => i + offset for i in 1:15))
order(Dict(i => shifted(i) for i in 1:15))
order(Dict(i => logged(i) for i in 1:15))
order(Dict(i => "$offset" for i in 1:15))
order(Dict(i => "$offset cm" for i in 1:15))
order(Dict(i => (i + offset)::Int for i in 1:15))
order(Dict(i => Firm(offset) for i in 1:15))
order(Dict(i => sum(j * offset for j in 1:i) for i in 1:15))
order(Dict(x.id => 0 for x in Loose.(1:15)))
order(Dict(x.key => 0 for x in Firm.(1:15)))
order(Dict(x => 0 for x in Any[1:15...]))
order(Set(i + FIXED for i in 1:15))
order(Set(i + offset for i in 1:15))

function with_cell()
    total = 0
    Dict(i => (total += i) for i in 1:15)
end
order(with_cell())
