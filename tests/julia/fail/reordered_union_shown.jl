# pjuliac does not support showing `Union{Val{1}, Val{2}}`, which the program also makes with other variables or in another order
kinds = Any[Union{Val{1},Val{2}}, Union{Val{2},Val{1}}]
println(kinds[2])
