# What closures capture, and when they share it.
function counter()
    n = 0
    (() -> n += 1, () -> n)
end
inc, get_n = counter(); inc(); inc(); println(get_n())
function branches(c)
    if c
        x = 1
    else
        x = "s"
    end
    () -> x
end
println(branches(true)(), branches(false)())
function param(a)
    f = () -> a
    a = a * 2
    f()
end
println(param(4))
function deep(a)
    f = () -> () -> () -> (a += 1)
    f()()(); f()()()
    a
end
println(deep(1))
function fib(n)
    memo = Dict{Int,Int}()
    go(k) = k < 2 ? k : get!(() -> go(k - 1) + go(k - 2), memo, k)
    go(n)
end
println(fib(50))
function anon(n)
    fact = k -> k == 0 ? 1 : k * fact(k - 1)
    keep = fact
    a = keep(n)
    fact = k -> 0
    a, keep(n)
end
println(anon(5))
function typed_capture()
    total::Float64 = 0
    foreach(x -> total += x, 1:3)
    total
end
println(typed_capture())
function in_try()
    state = :start
    try
        state = :middle
        error("x")
        state = :end
    catch
        return () -> state
    end
end
println(in_try()())
function signature(::Type{T}) where {T}
    kind(::T) = "own"
    kind(::Vector{T}) = "vector"
    kind(x) = "other"
    kind(1), kind([1]), kind(1.0)
end
println(signature(Int), signature(Float64))

# What a closure captures are its fields.
function counter(step)
    count = 0
    advance() = count += step
    current() = count
    return () -> (advance, current, step)
end
let object = counter(5)
    object.advance()
    println(object.advance(), " ", object.current(), " ", object.step, " ", object.current.count.contents)
end
