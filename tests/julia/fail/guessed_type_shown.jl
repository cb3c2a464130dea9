# pjuliac does not support showing the type that Julia infers for this empty result
# Julia gives `Any[]` or `Matrix{Int64}[]`, by whether it has compiled `table` before.
table(n) = [a * b for a in 1:n, b in 1:n]
tables = [table(n) for n in 1:0]
println(length(tables))
println(tables)
