# large
# An endless recursion can be caught, however it was compiled, and the heap is whole afterwards.
down(n) = n == 0 ? 0 : down(n + 2) + 1
grow(text) = string(length(grow(string(length(text)))), text)

kept = [string(i) for i in 1:3]
for attempt in (() -> down(1), () -> grow(""))
    try
        try
            attempt()
        finally
            push!(kept, string(length(kept)))
        end
    catch e
        println(typeof(e), " ", e isa StackOverflowError)
    end
end
try
    error("another")
catch e
    println(e.msg, " ", kept)
end
