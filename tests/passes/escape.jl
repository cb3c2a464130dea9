mutable struct Counter count end
function total(n)
    counter = Counter(0)
    for i = 1:n counter.count += i * i end
    counter.count
end
println(total(input_int()))
