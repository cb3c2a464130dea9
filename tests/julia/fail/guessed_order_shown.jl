# pjuliac does not support the order of this table, which depends on what Julia infers
# Julia sizes the table for 15 entries or lets it grow, by whether it has compiled `table` before.
table(n) = [a * b for a in 1:n, b in 1:n]
tables = Dict(n => table(n) for n in 1:15)
println(tables[2])
println(keys(tables))
