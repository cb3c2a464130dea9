# pjuliac does not support the keyword `no_such` of `round`
# A limit of ours is no exception that the program could catch.
try
    round(1.5; no_such = 1)
catch
    println("caught")
end
