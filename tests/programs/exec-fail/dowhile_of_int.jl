# TypeError: non-boolean (Int64) used in boolean context
function hide(x) x end
dowhile
    println("once")
    hide(0)
end
