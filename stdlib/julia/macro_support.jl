# What the small macros of Base, and a few forms of syntax, expand into.
# Each macro passes the value of the marked code as an argument.

"`@show`."
function show_named(text::String, value)
    println(text, " = ", repr(value))
    return value
end

@noinline throw_assertion_error(message::String) = throw(AssertionError(message))

"`new(values...)`."
function check_field_count(values::Tuple, count::Int)
    length(values) == count && return
    throw_argument_error("new: too $(length(values) < count ? "few" : "many") arguments (expected $count)")
end

"`f(; keyword::T = default)`. Julia passes the default to an inner method, which may not accept it."
check_default(value, T) = value isa T || throw_method_error("no method accepts the default of a keyword")

"A keyword's value, which must have its declared type."
checked_keyword(value, T, context) = value isa T ? value::T : throw_unexpected_value(context, type_string(T), value)

"`@time`."
function report_time(start::UInt64, value, label)
    print_timing(label, time_ns() - start)
    return value
end

"`@elapsed`."
seconds_since(start::UInt64, @nospecialize(value)) = (time_ns() - start) / 1.0e9

allocated_bytes() = runtime(:allocated_bytes)

"`@allocated`."
bytes_since(before::Int, @nospecialize(value)) = allocated_bytes() - before

"`@timed`. The collector's time is not measured apart."
function timed(start::UInt64, before::Int, value)
    time = seconds_since(start, nothing)
    bytes = bytes_since(before, nothing)
    return (; value, time, bytes, gctime = 0.0, gcstats = Absent(), lock_conflicts = 0, compile_time = 0.0, recompile_time = 0.0)
end

"What `Threads.@spawn` gives. There is one thread, and a task has run to its end before anything can wait for it."
mutable struct Task
    result
    Task(::Val{:finished}, result) = new(result)
end

Task(f) = unsupported("tasks, other than those of `Threads.@spawn`")

function run_task(f)
    paused = fork_generator()
    RUNNING_TASKS[] += 1
    try
        return Task(Val(:finished), f())
    catch
        unsupported("an exception that leaves a task")
    finally
        RUNNING_TASKS[] -= 1
        resume_generator(paused)
    end
end

fetch(task::Task) = task.result
fetch(x) = x
wait(::Task) = nothing
istaskstarted(::Task) = true
istaskdone(::Task) = true
istaskfailed(::Task) = false
