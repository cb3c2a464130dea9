"Prints what `f` gives, with its type, or the name of what it throws."
function edge(f)
    try
        x = f()
        println(repr(x), " :: ", typeof(x))
    catch e
        println(nameof(typeof(e)))
    end
end
