struct Item count; price end
function total(items, i) items[i].count * items[i].price end
println(total(newarray(input_int(), Item(input_int(), 2.5)), input_int()))
