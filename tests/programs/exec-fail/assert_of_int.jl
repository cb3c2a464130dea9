# TypeError: non-boolean (Int64) used in boolean context
function hide(x) x end
assert hide(1)
