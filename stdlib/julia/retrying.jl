# `retry`, and waiting for a condition.

"The delays of `retry`: `n` of them, each `factor` times the one before, give or take `jitter`."
struct ExponentialBackOff
    n::Int
    first_delay::Float64
    max_delay::Float64
    factor::Float64
    jitter::Float64
end

function ExponentialBackOff(; n = 1, first_delay = 0.05, max_delay = 10.0, factor = 5.0, jitter = 0.1)
    min(n, first_delay, max_delay, factor, jitter) >= 0 || error("all inputs must be non-negative")
    return ExponentialBackOff(n, first_delay, max_delay, factor, jitter)
end

length(delays::ExponentialBackOff) = delays.n
eltype(::Type{ExponentialBackOff}) = Float64

function iterate(delays::ExponentialBackOff, (left, delay) = (delays.n, min(delays.first_delay, delays.max_delay)))
    left < 1 && return nothing
    spread = 1 + delays.jitter * (2 * drawn_from(Float64, entropy()) - 1)
    return (delay, (left - 1, min(delays.max_delay, delay * delays.factor * spread)))
end

"A function that calls `f`, and again after each delay for as long as it throws and `check(state, exception)` allows."
function retry(f; delays = ExponentialBackOff(), check = nothing)
    return function (args...; keywords...)
        next = iterate(delays)
        while next !== nothing
            delay, state = next
            try
                return f(args...; keywords...)
            catch e
                verdict = check === nothing ? true : check(state, e)
                verdict isa Bool || ((state, verdict) = verdict)
                verdict || rethrow()
            end
            sleep(delay)
            next = iterate(delays, state)
        end
        return f(args...; keywords...)
    end
end

"Asks `is_done()` every `pollint` seconds, for at most `timeout`."
function timedwait(is_done, timeout::Real; pollint::Real = 0.1)
    pollint >= 0.001 || throw_argument_error("pollint must be ≥ 1 millisecond")
    deadline = time() + timeout
    while !is_done()
        time() > deadline && return :timed_out
        sleep(pollint)
    end
    return :ok
end
