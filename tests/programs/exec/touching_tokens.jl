# Numbers, keywords and comments that touch what follows them, as Julia reads them.
x = 3
e = 2
f = 2
println(2^3x, " ", 2^2x^2, " ", -2x^2, " ", -2^2, " ", -(x + 1)x^2, " ", 7 % -2x, " ", 1- -x)
println(2e+1, " ", 2f, " ", 1e2x, " ", .5x, " ", 1.e3, " ", 007, " ", -9223372036854775808x)
println(if false 1elseif false 2else 3end, " ", if true "a"end, " ", 1 + if true 1 else 2 end * 3)
println(x#= a =#+1, " ", x #= two
lines =# + 2)#=#==#=#
for i=(1):(2) print(i) end
for i=1:3 -1 print(i) end
for i=1:1<<2 print(i) end
println()
function twice(n)2n end
function negated(n)-n end
println(twice(2)x^2, " ", twice(2)twice(3), " ", 24 % twice(2)x, " ", negated(1))
println("$x's $x? $x-1 $x[1] $x(2) $x.e $x!=2 $("a$(x + 1)b") $(')') #= kept =#")
