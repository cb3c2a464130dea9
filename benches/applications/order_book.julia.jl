# Matches buy and sell orders by price and time.
using Printf, Random

@enum Side buy sell

mutable struct Order
    id::Int
    side::Side
    price::Int
    quantity::Int
    trader::String
end

struct Book
    levels::Dict{Side,Dict{Int,Vector{Order}}}
    trades::Vector{NamedTuple{(:buyer, :seller, :price, :quantity),Tuple{String,String,Int,Int}}}
end

Book() = Book(Dict(buy => Dict{Int,Vector{Order}}(), sell => Dict{Int,Vector{Order}}()), [])

function submit!(book, order)
    opposite = book.levels[order.side == buy ? sell : buy]
    while order.quantity > 0 && !isempty(opposite)
        best = order.side == buy ? minimum(keys(opposite)) : maximum(keys(opposite))
        (order.side == buy ? best <= order.price : best >= order.price) || break
        queue = opposite[best]
        resting = first(queue)
        quantity = min(order.quantity, resting.quantity)
        buyer, seller = order.side == buy ? (order, resting) : (resting, order)
        push!(book.trades, (buyer = buyer.trader, seller = seller.trader, price = best, quantity))
        order.quantity -= quantity
        resting.quantity -= quantity
        resting.quantity == 0 && popfirst!(queue)
        isempty(queue) && delete!(opposite, best)
    end
    order.quantity > 0 && push!(get!(() -> Order[], book.levels[order.side], order.price), order)
end

function main(n)
    rng, book = Xoshiro(3), Book()
    for id in 1:n
        side = rand(rng, Bool) ? buy : sell
        submit!(book, Order(id, side, 1000 + rand(rng, -20:20), rand(rng, 1:100), "trader$(rand(rng, 1:500))"))
    end
    cash = Dict{String,Int}()
    for trade in book.trades
        cash[trade.buyer] = get(cash, trade.buyer, 0) - trade.price * trade.quantity
        cash[trade.seller] = get(cash, trade.seller, 0) + trade.price * trade.quantity
    end
    for (name, amount) in first(sort(collect(cash), by = last, rev = true), 5)
        @printf("%-12s %12d\n", name, amount)
    end
    println(length(book.trades), " trades")
end

main(parse(Int, readline()))
