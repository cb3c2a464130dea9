# Joins orders to customers and products, groups them, and ranks the groups.
using Dates, Printf, Statistics

function group_by(key, rows)
    groups = Dict{typeof(key(first(rows))),Vector{eltype(rows)}}()
    for row in rows
        push!(get!(() -> eltype(rows)[], groups, key(row)), row)
    end
    return groups
end

function main(n)
    regions = ["north", "south", "east", "west", "centre"]
    customers = Dict(id => (name = "customer $id", region = regions[id%5+1]) for id in 1:5000)
    products = Dict("SKU-$k" => (price = 1.5 + k % 83, category = Symbol(:line, k % 9)) for k in 1:400)
    orders = [(customer = i * 7919 % 5000 + 1, sku = "SKU-$(i * i % 400 + 1)", units = i % 7 + 1, day = Date(2023) + Day(i % 700)) for i in 1:n]
    sales = map(orders) do order
        product = products[order.sku]
        (; order..., customers[order.customer]..., product.category, amount = product.price * order.units)
    end
    months = group_by(sale -> (yearmonth(sale.day), sale.region), sales)
    ranked = sort([(sum(sale.amount for sale in rows), key) for (key, rows) in months]; rev = true)
    for (amount, ((year, month), region)) in first(ranked, 3)
        @printf("%d-%02d %-7s %12.2f\n", year, month, region, amount)
    end
    for (category, rows) in sort(collect(group_by(sale -> sale.category, sales)); by = first)
        amounts = getfield.(rows, :amount)
        @printf("%s %.2f %.2f %d\n", category, median(amounts), std(amounts), length(Set(sale.name for sale in rows)))
    end
    println(count(sale -> dayofweek(sale.day) >= 6, sales), " at weekends")
end

main(parse(Int, readline()))
