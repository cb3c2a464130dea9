# UndefVarError
function last_odd(values)
    for value in values
        found = value
    end
    found
end
println("before")
last_odd(1:3)
