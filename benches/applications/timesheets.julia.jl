# Totals the hours in a log of shifts, by month and by person.
using Dates, Printf, Random, Statistics

function invent(rng, n)
    out = IOBuffer()
    for _ in 1:n
        start = DateTime(2024, 1, 1) + Minute(rand(rng, 0:700_000))
        stop = start + Minute(rand(rng, 60:600))
        println(out, "worker", lpad(rand(rng, 1:300), 3, '0'), ";", Dates.format(start, dateformat"yyyy-mm-dd HH:MM"), ";", stop)
    end
    return String(take!(out))
end

function main(n)
    hours = Dict{Tuple{String,Int,Int},Vector{Float64}}()
    weekend = 0
    for line in eachline(IOBuffer(invent(Xoshiro(6), n)))
        name, from, to = split(line, ';')
        start, stop = DateTime(from, dateformat"yyyy-mm-dd HH:MM"), DateTime(to)
        weekend += dayofweek(start) in (Saturday, Sunday)
        push!(get!(Vector{Float64}, hours, (name, year(start), month(start))), Dates.value(stop - start) / 3.6e6)
    end
    rows = sort!([(key..., sum(shifts), median(shifts)) for (key, shifts) in hours], by = row -> (-round(row[4], digits = 3), row[1]))
    for (name, y, m, total, middle) in rows[1:5]
        @printf("%s %s %d %8.2f %6.2f\n", name, monthabbr(m), y, total, middle)
    end
    println(weekend, " at weekends")
end

main(parse(Int, readline()))
