assert gol::HEIGHT == 20 && gol::WIDTH == 80
gol::initialize_playground()
assert 700 < gol::matrix::sum_matrix(gol::playground) < 900

gol::HEIGHT = 3
gol::WIDTH = 4
gol::playground = [[1, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 1]]
assert gol::get_neigh(0, 0) == 1 && gol::get_neigh(1, 2) == 3 && gol::get_neigh(2, 0) == 0
gol::print_playground()
#> 000.
#> ....
#> ...0
gol::step()
#> .0..
#> .00.
#> ....
gol::advance()
input_string()
gol::run()
#> .00.
#> .00.
#> ....
#! gol::get_neigh(20, 0) => there is no cell (20, 0)
