# The cheapest route between two towns.
struct Road
    to::Symbol
    km::Float64
end

function cheapest(roads, from, to)
    open, done = [(0.0, [from])], Set{Symbol}()
    while !isempty(open)
        km, route = popat!(open, argmin(first.(open)))
        town = last(route)
        town == to && return (; km, route)
        town in done && continue
        push!(done, town)
        append!(open, (km + road.km, [route; road.to]) for road in get(roads, town, Road[]))
    end
end

roads = Dict(:ash => [Road(:elm, 7), Road(:oak, 2.5)], :oak => [Road(:elm, 3)], :elm => [Road(:yew, 1)])
best = cheapest(roads, :ash, :yew)
println(join(best.route, " → "), ": $(best.km) km")
