# The library asks what a call would return, of a type known only at run time, and that call always fails.
resumable(items) = Iterators.Stateful(items[1])
try
    resumable(Any[abs])
catch failure
    println(typeof(failure))
end
