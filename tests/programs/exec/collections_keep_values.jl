mutable struct Box item end
struct Pair first; second::String end
boxes = newarray(8, Box(nothing))
anything = newarray(8, nothing)
function churn(boxes, anything, round)
    for i = 0:7
        if round == 0 boxes[i] = Box(i) end
        boxes[i].item = Pair(boxes[i].item, string(round))
        anything[i] = if (i + round) % 2 == 0 [i * 0.5] else "$i" end
    end
end
for round = 0:3 churn(boxes, anything, round) end
println(boxes[7], "\n", anything)
