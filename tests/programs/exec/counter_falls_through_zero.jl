# A counter that falls through zero to its bound is not "never negative".
function count_down()
    k = 3
    while true
        print(k < 0, ' ', div(k, 2), ' ')
        k == -12 && return k
        k -= 1
    end
end
println(count_down())
