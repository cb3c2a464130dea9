function last_of(v::vector::Vector)
    return vector::get(v, -1)
end

squares = vector::empty_like(0)
for i = 0:99
    vector::push(squares, i * i)
end
assert vector::len(squares) == 100 && last_of(squares) == 9801 && vector::pop(squares) == 9801
assert typeof(vector::to_array(squares)) == typeof([0]) && last_of(squares) == 9604

mixed = vector::empty()
assert vector::is_empty(mixed) && vector::to_array(mixed) == []
vector::push(mixed, 1)
vector::push(mixed, "two")
vector::insert(mixed, 0, 'z')
vector::insert(mixed, 3, 4.0)
vector::set(mixed, 1, nothing)
assert vector::remove(mixed, -2) == "two" && vector::to_array(mixed) == ['z', nothing, 4.0]
vector::clear(mixed)
assert vector::is_empty(mixed)

word = vector::from_array("ca")
vector::push(word, 't')
println(vector::to_array(word))
#> cat
#! vector::pop(vector::empty()) => the vector is empty
#! vector::get(vector::from_array([1]), 1) => no index 1 in a vector of length 1
#! vector::insert(vector::empty(), 1, 0) => no place 1
