# TypeError: non-boolean (Int64) used in boolean context
function hide(x) x end
while hide(1) println("no") end
