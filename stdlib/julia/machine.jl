# What `Sys`, `Threads` and `GC` say of a program that has one thread, on x86-64 Linux.

Sys.islinux() = true
Sys.isunix() = true
Sys.iswindows() = false
Sys.isapple() = false
Sys.isbsd() = false

const WORD_SIZE = 64
const ARCH = :x86_64
const KERNEL = :Linux

nthreads() = 1
nthreads(pool::Symbol) = pool === :default ? 1 : unsupported("the number of threads in this pool")
threadpoolsize() = 1

# Plain `julia` keeps thread 1 for the main task, and runs all others on thread 2.
const RUNNING_TASKS = Ref(0)

maxthreadid() = 2
threadid() = RUNNING_TASKS[] == 0 ? 1 : 2
yield() = nothing

# When the collector runs is not something that a program can observe.
GC.gc(full::Bool = true) = nothing
GC.safepoint() = nothing

const COLLECTOR_IS_ON = Ref(true)

function GC.enable(on::Bool)
    was_on = COLLECTOR_IS_ON[]
    COLLECTOR_IS_ON[] = on
    return was_on
end

# Everything is compiled beforehand, and an interrupt always ends the program.
precompile(f, types) = hasmethod(f, types)
exit_on_sigint(on::Bool) = nothing
Libc.flush_cstdio() = nothing

"With one thread, a lock is only a count of how often it is held."
mutable struct ReentrantLock
    depth::Int
    ReentrantLock() = new(0)
end

const SpinLock = ReentrantLock

islocked(l::ReentrantLock) = l.depth > 0

function lock(l::ReentrantLock)
    l.depth += 1
    return nothing
end

function trylock(l::ReentrantLock)
    lock(l)
    return true
end

function unlock(l::ReentrantLock)
    islocked(l) || error("unlock count must match lock count")
    l.depth -= 1
    return nothing
end

function lock(f, l::Union{ReentrantLock,IO})
    lock(l)
    try
        return f()
    finally
        unlock(l)
    end
end

mutable struct Atomic{T}
    value::T
    Atomic{T}(value = zero(T)) where {T} = new{T}(value)
end

getindex(a::Atomic) = a.value
setindex!(a::Atomic, value) = a.value = value

"Stores a value, and returns the one before it."
function atomic_xchg!(a::Atomic{T}, value::T) where {T}
    old = a.value
    a.value = value
    return old
end

atomic_add!(a::Atomic{T}, x::T) where {T} = atomic_xchg!(a, a.value + x)
atomic_sub!(a::Atomic{T}, x::T) where {T} = atomic_xchg!(a, a.value - x)
atomic_max!(a::Atomic{T}, x::T) where {T} = atomic_xchg!(a, max(a.value, x))
atomic_min!(a::Atomic{T}, x::T) where {T} = atomic_xchg!(a, min(a.value, x))
atomic_cas!(a::Atomic{T}, expected::T, x::T) where {T} = atomic_xchg!(a, a.value === expected ? x : a.value)

# Without these, each name would mean Base's function of that name, which Julia's is not.
Meta.parse(args...; keywords...) = unsupported("`Meta.parse`")
Threads.foreach(args...; keywords...) = unsupported("`Threads.foreach`")
Libc.rand(args...) = unsupported("`Libc.rand`")
