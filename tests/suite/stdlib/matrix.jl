cube = matrix::make_matrix(3, [2, 2, 2], 0)
cube[0][1][0] = 7
assert cube == [[[0, 0], [7, 0]], [[0, 0], [0, 0]]] && typeof(cube) == typeof([[[0]]])
assert matrix::make_matrix(1, [3], 'a') == "aaa" && matrix::make_matrix(2, [0, 5], 0) == []
assert matrix::make_matrix(2, [2, 0], 0) == [[], []]
assert matrix::sum_matrix([[1, 2], [3]]) == 6 && matrix::sum_matrix(matrix::make_matrix(2, [2, 3], 0.25)) == 1.5
assert matrix::transpose([[1, 2, 3], [4, 5, 6]]) == [[1, 4], [2, 5], [3, 6]]
println(matrix::multiply([[1, 2], [3, 4]], [[5], [6]]), matrix::multiply([[2]], [[0.25]]))
#> [[17], [39]][[0.5]]
#! matrix::make_matrix(3, [2, 2], 0) => a length for each level
#! matrix::make_matrix(2, [2, -1], 0) => not negative
#! matrix::multiply([[1, 2]], [[1, 2]]) => as many columns
#! matrix::transpose([[1, 2], [3]]) => differ in length
