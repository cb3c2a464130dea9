none = list::List(nothing, nothing)
l = list::List(1, list::List("two", list::List(nothing, none)))
assert list::len(none) == 0 && list::len(l) == 3 && list::len(list::List(1, nothing)) == 1
assert list::element(l, 0) == 1 && list::element(l, 1) == "two" && list::element(l, 2) == nothing
assert list::is_empty(list::empty()) && !list::is_empty(l)
assert list::to_array(list::reverse(list::from_array([1, 2, 3]))) == [3, 2, 1]
assert list::len(list::from_array(newarray(100000, 0))) == 100000
#! list::element(list::from_array([1, 2]), 2) => no position 2 in a list of length 2
#! list::element(list::from_array([1, 2]), -1) => no position -1
