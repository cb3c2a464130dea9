# pjuliac does not support the message of a MethodError beyond its first line
try
    1 + "a"
catch e
    println(occursin("Closest candidates", sprint(showerror, e)))
end
