# Times the cases of one family, and prints a line for each: name, size, seconds for a call, checksum.

const ROUND_SECONDS = 0.002
const SCHEDULER_STATISTICS = "/proc/self/schedstat"

"Nanoseconds spent waiting for a processor, or 0 if the kernel does not say."
waited() = isfile(SCHEDULER_STATISTICS) ? parse(Int, split(readline(SCHEDULER_STATISTICS))[2]) : 0

"Seconds on a clock that stops while other processes have the processor."
function own_time()
    while true
        before = waited()
        now = Int(time_ns())
        waited() == before && return (now - before) / 1.0e9
    end
end

mix(a::UInt64, b::UInt64) = (xor(a, b) + a >> 29) * 0x9e3779b97f4a7c15

checksum(x::Integer) = x % UInt64
checksum(x::BigInt) = UInt64(mod(x, 2^61 - 1))
checksum(x::Char) = UInt64(x)
checksum(::Nothing) = 0x0000000000000002
# Single precision hides the last digits, which depend on the order of a sum.
checksum(x::AbstractFloat) = UInt64(reinterpret(UInt32, Float32(x)) >> 4)
checksum(x::Complex) = checksum(reim(x))
checksum(x::AbstractString) = checksum(codeunits(x))
checksum(x::Union{AbstractSet,AbstractDict}) = sum(checksum, x; init = 0x0000000000000000)

function checksum(items)
    total = 0x0000000000000001
    for item in items
        total = mix(total, checksum(item))
    end
    total
end

@noinline function time_round!(f, results, inputs, repeats)
    start = own_time()
    for _ in 1:repeats, i in eachindex(inputs)
        results[i] = f(inputs[i])
    end
    (own_time() - start) / (repeats * length(inputs))
end

function measure(f, name, size, inputs)
    results = [f(input) for input in inputs]
    repeats, rounds, seconds = 1, 0, Inf
    while rounds < (seconds < 0.01 ? 4 : 2)
        seconds = min(seconds, time_round!(f, results, inputs, repeats))
        rounds += 1
        # Judging by the best round keeps one disturbed round from leaving the rest too short.
        if seconds * repeats * length(inputs) < ROUND_SECONDS
            repeats, rounds = 4 * repeats, 0
        end
    end
    println(name, '\t', size, '\t', seconds, '\t', checksum(results))
end

"Several small inputs, which are taken in turn, and one large input. `make(size, seed)` gives each."
inputs(make, small, large) = (small = [make(small, seed) for seed in 1:16], large = [make(large, 17)])

"Times `f` on both sizes, unless the command line names other cases. `f` must leave its input as it was."
function case(f, name, inputs)
    isempty(ARGS) || name in ARGS || return
    measure(f, name, "small", inputs.small)
    measure(f, name, "large", inputs.large)
end

scramble(i, seed) = mix(mix(UInt64(seed), UInt64(i)), UInt64(i))

"`n` numbers in `1:limit`."
integers(n, seed, limit = 10^9) = [Int(scramble(i, seed) >> 8) % limit + 1 for i in 1:n]

"`n` numbers between 0 and 1."
fractions(n, seed) = integers(n, seed) ./ (10^9 + 1)

"`n` words of two to nine letters."
words(n, seed) = [String([UInt8('a') + UInt8(k >> 3j % 26) for j in 0:1+k%8]) for k in integers(n, seed, 2^40)]

"About `n` bytes of words, with a number and a line break now and then."
function prose(n, seed)
    io = IOBuffer()
    for (i, word) in enumerate(words(n ÷ 7, seed))
        print(io, i % 5 == 3 ? string(i + seed) : word, i % 12 == 0 ? '\n' : ' ')
    end
    String(take!(io))
end
