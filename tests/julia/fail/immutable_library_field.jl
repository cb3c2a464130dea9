# pjuliac does not support this field of `BigFloat`
println(big(1.5).prec)
