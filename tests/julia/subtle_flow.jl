# lang: julia
# Each part goes wrong if one condition of inference or of a pass is dropped.

outcome(f) = try f() catch e; nameof(typeof(e)) end
@noinline risky(n) = n > 0 ? n : error("no")
const none = length(ARGS)

# A handler sees what a variable held at each statement of a block.
function held_when_thrown(n)
    x = 1
    try
        x = "text"
        risky(n)
        x = 2.5
        risky(n - 1)
        x = 3
    catch
    end
    x
end
println(Any[held_when_thrown(none + n) for n in 0:2])

# A statement that ends in several ways assigns a global in only some of them.
none > 0 && (sometimes = 1)
for _ in 1:1
    if none > 0
        global early = 1
        return
    end
end
println((outcome(() -> sometimes + 1), outcome(() -> early + 1)))

# A test that overwrites its own argument says nothing of the new value.
function overwritten(x)
    (x = x isa String) ? (x, 1) : (x, 2)
end
function overwritten_in_union(items, i)
    x = items[i]
    if (x = isnothing(x))
        return (x, 1)
    end
    (x, 2)
end
println([overwritten_in_union([nothing, 7], i) for i in 1:2], overwritten("s"))

# A global that only ever gets one value may still have none.
@noinline function set_once()
    global once = risky(none + 1) > 0 ? "set" : "set"
    global once_number = 40 + risky(2) * 0
end
@noinline read_once() = (outcome(() -> once), outcome(() -> once_number))
println(read_once())
set_once()
println(read_once())

# What a call stores on its way to throwing is seen after the `catch`.
@noinline function store_and_fail(cell, n)
    if n == 0
        cell[] = 99
        error("no")
    end
    n
end
@noinline function after_failure(cell, n)
    cell[] = 1
    try store_and_fail(cell, n) catch end
    cell[]
end
println([after_failure(Ref(0), none + n) for n in 0:1])

# The next item is read before the turn's last store, and two reads of one element may differ.
@noinline function read_ahead(a)
    item, i, total = a[1], 1, 0
    while true
        total = 10total + item
        i == length(a) && return total
        i += 1
        item = a[i]
        a[i] = 0
    end
end
@noinline function read_around(a, b, n)
    before = after = 0
    for k in 1:n
        print(before - after, " ")
        before = a[]
        b[] = k
        after = a[]
    end
end
println(read_ahead([1, 2, 3, 4 + none]))
shared = Ref(7)
read_around(shared, none == 0 ? shared : Ref(0), none + 3)
println()
