# Parses generated server logs with a regular expression, and prints a table by page.
using Printf, Statistics

const PAGES = ["/", "/login", "/search", "/cart", "/help", "/items/list", "/items/view"]
const LINE = r"^(\d+\.\d+\.\d+\.\d+) (GET|POST) (\S+) (\d{3}) (\d+)ms$"

function logline(i)
    address = join((10, i % 3, i % 251, i % 17), '.')
    return "$address $(i % 5 == 0 ? "POST" : "GET") $(PAGES[mod1(i * i ÷ 3, end)]) $(i % 41 == 0 ? 500 : 200) $(i * 37 % 900)ms"
end

function main(n)
    times = Dict{String,Vector{Int}}()
    visitors = Set{String}()
    failures = 0
    for line in eachline(IOBuffer(join(map(logline, 1:n), '\n')))
        address, _, page, status, duration = match(LINE, line).captures
        push!(visitors, address)
        push!(get!(times, page, Int[]), parse(Int, duration))
        failures += startswith(status, "5")
    end
    for page in sort(collect(keys(times)))
        @printf("%-12s %7d %8.2f %6.1f\n", page, length(times[page]), mean(times[page]), median(times[page]))
    end
    println(length(visitors), " visitors, ", failures, " failures")
end

main(parse(Int, readline()))
