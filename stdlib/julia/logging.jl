# What `@info`, `@warn`, `@error` and `@debug` write to standard error.

"Where `@test_logs` collects messages. In a program without it, `log` is known to be `nothing`."
mutable struct LogCapture
    log
end

const LOG_CAPTURE = new(LogCapture, nothing)

"What `Logging` has set. In a program without it, both loggers are known to be `nothing`."
mutable struct Loggers
    current
    usual
    least::Int
end

const LOGGERS = new(Loggers, nothing, nothing, 0)

"Each detail is a pair of a name and a value."
function log_message(level::String, message, details::Pair...)
    number = level == "Info" ? 0 : level == "Warning" ? 1000 : 2000
    number < LOGGERS.least && return nothing
    log = LOG_CAPTURE.log
    if log !== nothing
        push!(log, (level == "Info" ? :info : level == "Warning" ? :warn : :error, string(message)))
        return nothing
    end
    logger = LOGGERS.current
    logger === nothing && (logger = LOGGERS.usual)
    io = logger === nothing ? stderr : log_stream(logger, number, !isempty(details) || '\n' in string(message))
    io === nothing && return nothing
    println(io, isempty(details) ? "[ " : "┌ ", level, ": ", message)
    for (i, detail) in enumerate(details)
        print(stderr, i == length(details) ? "└   " : "│   ", detail.first, " = ")
        report_value(detail.second)
        println(stderr)
    end
    return nothing
end

# To `show` a caught exception would cost the code for every value that any exception can hold.
report_value(x) = x isa Exception ? report_exception(x) : show(stderr, x)
report_value(traced::Tuple{Any,Backtrace}) = report_exception(traced[1])

"`@test_logs`. Each pattern is a level, and perhaps a message, for one of the messages that `work` logs."
function record_logs(site::String, work, patterns::Tuple...)
    log = Tuple{Symbol,String}[]
    outer = LOG_CAPTURE.log
    LOG_CAPTURE.log = log
    value = try
        work()
    catch
        return record_test(site, verdict_of_exception(), false)
    finally
        LOG_CAPTURE.log = outer
    end
    holds = length(log) == length(patterns) && all(i -> matches_log(log[i]..., patterns[i]...), eachindex(log))
    record_test(site, holds ? verdict_of(true) : Verdict(:fails, "\n  Captured Logs: " * repr(log)), false)
    return value
end

function matches_log(level::Symbol, message::String, wanted_level, wanted_message = message, others...)
    wanted_level isa Symbol && wanted_message isa Union{AbstractString,Regex} && isempty(others) || unsupported("this pattern of @test_logs")
    return level == wanted_level && (wanted_message isa Regex ? occursin(wanted_message, message) : message == wanted_message)
end
