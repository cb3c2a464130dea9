# The standard library `Logging`: levels, and the loggers that the messages of logging.jl go to.

struct LogLevel
    level::Int32
end

const BelowMinLevel = LogLevel(-1000001)
const Debug = LogLevel(-1000)
const Info = LogLevel(0)
const Warn = LogLevel(1000)
const Logging.Error = LogLevel(2000)
const AboveMaxLevel = LogLevel(1000001)

LogLevel(level::LogLevel) = level
isless(a::LogLevel, b::LogLevel) = a.level < b.level

function show(io::IO, level::LogLevel)
    known = findfirst(==(level.level), (-1000001, -1000, 0, 1000, 2000, 1000001))
    known === nothing && return print(io, "LogLevel(", level.level, ")")
    print(io, ("BelowMinLevel", "Debug", "Info", "Warn", "Error", "AboveMaxLevel")[known])
end

abstract type AbstractLogger end

struct NullLogger <: AbstractLogger end

struct ConsoleLogger <: AbstractLogger
    stream::IO
    min_level::LogLevel
    ConsoleLogger(stream::IO = stderr, level::LogLevel = Info) = new(checked_log_stream(stream, level), level)
end

struct SimpleLogger <: AbstractLogger
    stream::IO
    min_level::LogLevel
    SimpleLogger(stream::IO = stderr, level::LogLevel = Info) = new(checked_log_stream(stream, level), level)
end

ConsoleLogger(level::LogLevel) = ConsoleLogger(stderr, level)
SimpleLogger(level::LogLevel) = SimpleLogger(stderr, level)

# `@debug` compiles to nothing, which only standard error may show.
function checked_log_stream(stream::IO, level::LogLevel)
    stream === stderr || level > Debug || unsupported("logging `@debug` to a stream other than standard error")
    return stream
end

global_logger() = something(LOGGERS.usual, ConsoleLogger())
current_logger() = something(LOGGERS.current, global_logger())

"Sets the logger for all that follows, and returns the one before it."
function global_logger(logger::AbstractLogger)
    earlier = global_logger()
    LOGGERS.usual = logger
    return earlier
end

function with_logger(f, logger::AbstractLogger)
    outer = LOGGERS.current
    LOGGERS.current = logger
    try
        return f()
    finally
        LOGGERS.current = outer
    end
end

"Drops all later messages of this level or below."
function disable_logging(level::LogLevel)
    LOGGERS.least = level.level + 1
    return LogLevel(level.level + 1)
end

"Where the logger wants a message, or `nothing`. Away from standard error, it must be one that has no source position."
function log_stream(logger::AbstractLogger, level::Int, has_details::Bool)
    logger isa NullLogger && return nothing
    logger isa Union{ConsoleLogger,SimpleLogger} || unsupported("a logger of the program's own type")
    level < logger.min_level.level && return nothing
    logger.stream === stderr || (logger isa ConsoleLogger && level == 0 && !has_details) ||
        unsupported("logging more than a plain `@info` to a stream other than standard error")
    return logger.stream
end
