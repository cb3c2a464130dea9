# Arithmetic, the maths functions and random numbers, over 10 and a million values.

using Random

include("harness.jl")

const REALS = inputs((n, seed) -> 20 .* fractions(n, seed), 10, 10^6)
const INTEGERS = inputs(integers, 10, 10^6)

function total(f, xs)
    result = f(xs[1])
    for x in xs
        result += f(x)
    end
    result
end

case(xs -> total(exp, xs), "exp", REALS)
case(xs -> total(x -> Float64(exp(Float32(x))), xs), "single exp", REALS)
case(xs -> total(log, xs), "log", REALS)
case(xs -> total(sin, xs), "sin", REALS)
case(xs -> total(tan, xs), "tan", REALS)
case(xs -> total(tanh, xs), "tanh", REALS)
case(xs -> total(cbrt, xs), "cbrt", REALS)
case(xs -> total(x -> atan(x, 3.0), xs), "atan", REALS)
case(xs -> total(x -> hypot(x, 3.0), xs), "hypot", REALS)
case(xs -> total(x -> x^1.7, xs), "fractional power", REALS)
case(xs -> total(x -> x^7, xs), "whole power", REALS)
case(xs -> total(x -> x % 0.37, xs), "float rem", REALS)
case(xs -> total(x -> round(Int, x) + floor(Int, x), xs), "round", REALS)
case(xs -> total(x -> min(x, 12.0) + max(x, 7.0), xs), "float min max", REALS)
case(xs -> total(x -> complex(x, 1.0) / complex(2.0, x), xs), "complex division", REALS)
case(xs -> total(x -> mod1(x, length(xs)), xs), "mod1", INTEGERS)
case(xs -> total(x -> gcd(x, 720720), xs), "gcd", INTEGERS)
case(xs -> total(isqrt, xs), "isqrt", INTEGERS)
case(xs -> total(x -> powermod(x, 5, 1_000_000_007), xs), "powermod", INTEGERS)
case(xs -> total(x -> Int128(x)^3 % (2^61 - 1), xs), "Int128 rem", INTEGERS)

# The checksums only check the range, because each compiler takes a different number of draws.
case(xs -> 0 < total(_ -> rand(), xs), "rand", INTEGERS)
case(xs -> 0 < total(x -> rand(1:x), xs), "rand range", INTEGERS)
case(xs -> isfinite(total(_ -> randn(), xs)), "randn", INTEGERS)
case(xs -> 0 < sum(rand(length(xs))), "rand vector", INTEGERS)
case(xs -> isfinite(sum(randn(length(xs)))), "randn vector", INTEGERS)
case(xs -> length(rand(Bool, length(xs))), "rand Bools", INTEGERS)
case(xs -> (rng = MersenneTwister(1); total(_ -> rand(rng), xs)), "MersenneTwister", INTEGERS)
