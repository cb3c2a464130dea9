# What `@info`, `@warn`, `@error` and `@debug` write to standard error.

"Each detail is a pair of a name and a value. Like Julia's usual logger, this drops `Debug`."
function log_message(level::String, message, details::Pair...)
    level == "Debug" && return nothing
    println(stderr, isempty(details) ? "[ " : "┌ ", level, ": ", message)
    for (i, detail) in enumerate(details)
        print(stderr, i == length(details) ? "└   " : "│   ", detail.first, " = ")
        show(stderr, detail.second)
        println(stderr)
    end
    return nothing
end
