# The running program: its arguments, its environment, the clocks, and its end.

const ARGS = process_texts(false, 1)
const PROGRAM_FILE = SOURCE_PATH

"The arguments or the entries of the environment, from the one with index `first`, counted from 0."
function process_texts(of_environment::Bool, first::Int)
    texts = String[]
    index = 0
    while true
        size = runtime(:process_text, of_environment, index, buffer_new(UInt8, 0))
        size < 0 && return texts
        bytes = buffer_new(UInt8, size)
        runtime(:process_text, of_environment, index, bytes)
        index >= first && push!(texts, new(String, bytes))
        index += 1
    end
end

"The environment, as entries `name=value` in the system's order. A program starts no other."
struct EnvDict <: AbstractDict{String,String} end

const ENV = EnvDict()
const ENVIRONMENT_ENTRIES = process_texts(true, 0)

find_entry(::EnvDict, name::AbstractString) = findfirst(startswith(name * "="), ENVIRONMENT_ENTRIES)
length(::EnvDict) = length(ENVIRONMENT_ENTRIES)
haskey(env::EnvDict, name::AbstractString) = find_entry(env, name) !== nothing
get(env::EnvDict, name::AbstractString, default) = get(() -> default, env, name)
getindex(env::EnvDict, name::AbstractString) = get(() -> throw_key_error(name), env, name)
copy(env::EnvDict) = Dict(env)

function get(default::Union{Function,Type}, env::EnvDict, name::AbstractString)
    index = find_entry(env, name)
    return index === nothing ? default() : ENVIRONMENT_ENTRIES[index][ncodeunits(name)+2:end]
end

function setindex!(env::EnvDict, value, name::AbstractString)
    (isempty(name) || '=' in name) && throw_system_error("setenv", 22)
    index = find_entry(env, name)
    entry = string(name, "=", value)
    index === nothing ? push!(ENVIRONMENT_ENTRIES, entry) : setindex!(ENVIRONMENT_ENTRIES, entry, index)
    return env
end

function delete!(env::EnvDict, name::AbstractString)
    index = find_entry(env, name)
    index === nothing || deleteat!(ENVIRONMENT_ENTRIES, index)
    return env
end

function pop!(env::EnvDict, name::AbstractString, default...)
    value = isempty(default) ? env[name] : get(env, name, default...)
    delete!(env, name)
    return value
end

function iterate(env::EnvDict, index::Int = 1)
    index > length(env) && return nothing
    entry = ENVIRONMENT_ENTRIES[index]
    sign = findfirst('=', entry)
    sign === nothing && return iterate(env, index + 1)
    return (entry[1:prevind(entry, sign)] => entry[sign+1:end], index + 1)
end

"What a variable says, such as `yes` or `0`; `nothing` if it is neither true nor false."
function get_bool_env(name::String, default::Bool)
    text = get(ENV, name, "")
    isempty(text) && return default
    is_among(words) = any(word -> text in (word, uppercase(word), uppercasefirst(word)), words)
    return is_among(("t", "true", "y", "yes", "1")) ? true : is_among(("f", "false", "n", "no", "0")) ? false : nothing
end

function withenv(f, changes::Pair...)
    assign(name, value) = value === nothing ? delete!(ENV, name) : setindex!(ENV, value, name)
    originals = map(change -> change.first => get(ENV, change.first, nothing), changes)
    foreach(change -> assign(change...), changes)
    try
        return f()
    finally
        foreach(original -> assign(original...), originals)
    end
end

getpid() = Int32(system_call(SYS_GETPID))
isinteractive() = false
source_path() = abspath(SOURCE_PATH)

function gethostname()
    # The kernel's `utsname` has six texts of 65 bytes, and this is the second.
    names = buffer_new(UInt8, 6 * 65)
    runtime(:system_call_on_array, SYS_UNAME, names, 0, 0)
    return from_c_string(names, 65)
end

"Nanoseconds by one of the system's clocks: 0 for the calendar's, 1 for the one that never jumps."
function read_clock(clock::Int)
    parts = buffer_new(Int, 2)
    runtime(:system_transfer, SYS_CLOCK_GETTIME, clock, parts, 0, 0)
    return buffer_get(parts, 0) * 1_000_000_000 + buffer_get(parts, 1)
end

time() = div(read_clock(0), 1000) / 1.0e6
time_ns() = read_clock(1) % UInt64

sleep(period::Period) = sleep(Dates.toms(period) / 1000)

function sleep(seconds::Real)
    seconds >= 0 || throw_argument_error("cannot sleep for $seconds seconds")
    runtime(:delay, Float64(seconds))
    return nothing
end

"What `@time` prints."
function print_timing(label, nanoseconds::Integer)
    label === nothing || print(label, ": ")
    printf_float(standard_output(), nanoseconds / 1.0e9, 'f', 0, label === nothing ? 10 : 0, 6)
    println(" seconds")
end

"A list of the functions to call at the end. In a program with none, `hooks` is known to be `nothing`."
mutable struct Ending
    hooks
end

struct ExitHook
    f
    earlier
end

const ENDING = new(Ending, nothing)

function atexit(f::Function)
    ENDING.hooks = ExitHook(f, ENDING.hooks)
    return nothing
end

"Calls each function that `atexit` was given, the latest first."
function run_exit_hooks(status::Int)
    while true
        hook = getfield(ENDING, :hooks)
        hook isa ExitHook || return nothing
        ENDING.hooks = hook.earlier
        try
            applicable(hook.f, Int32(status)) ? hook.f(Int32(status)) : hook.f()
        catch e
            showerror(stderr, e)
            println(stderr)
        end
    end
end

finish_program() = run_exit_hooks(0)

function exit(status::Integer = 0)
    run_exit_hooks(Int(status))
    # The runtime does not come back; the loop tells inference so.
    while true
        runtime(:exit, Int(status))
    end
end
