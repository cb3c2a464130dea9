# Finds the yield of n bonds by bisection on their discounted cash flows.
function price(coupon::Float64, years::Int, rate::Float64)
    value = 0.0
    discount = 1.0
    for _ in 1:years
        discount /= 1.0 + rate
        value += coupon * discount
    end
    return value + 100.0 * discount
end

function main(n)
    coupons = [1.0 + (i * 37 % 90) / 10 for i in 1:n]
    quotes = [80.0 + (i * 53 % 400) / 10 for i in 1:n]
    yields = zeros(n)
    for i in 1:n
        low, high = -0.05, 0.5
        while high - low > 1e-10
            mid = (low + high) / 2
            if price(coupons[i], 30, mid) > quotes[i]
                low = mid
            else
                high = mid
            end
        end
        yields[i] = low
    end
    total = 0.0
    for y in yields
        total += y
    end
    println(total, " ", maximum(yields))
end

main(parse(Int, readline()))
