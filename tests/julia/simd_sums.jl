# `@simd` may reorder sums of floats, so these terms add exactly in any order.

function inner(v, w, total)
    @inbounds @simd for i in eachindex(v)
        total += v[i] * w[i]
    end
    return total
end

for n in (0, 1, 32, 33, 512, 513, 1700)
    v = collect(1:n) .% 7
    println((inner(v ./ 2, v, 0.5), inner(Float32.(v), v, 0.0f0), inner(v ./ 4, v, 0.0f0), inner(v, v, 0), inner(v, v .* im, 0.0)))
end

function moments(values)
    first, second, running, history = 0.0, 0.0, 0.0, zeros(length(values))
    @simd ivdep for i in 1:length(values)
        @inbounds begin
            value = values[i]
            first += value
            second += value^2
        end
        history[i] = value
    end
    @simd for i in 1:length(values)
        running += values[i]
        history[i] = running
    end
    return first, second, sum(history)
end
println(moments(collect(1.0:600.0)), moments(Any[isodd(i) ? i : i / 4 for i in 1:600]))

function at_the_edge(indices)
    local total::Float64 = -0.0
    @simd for i in indices
        total += (i % 4) * -0.25
    end
    return total
end
println(at_the_edge.([typemax(Int)-600:typemax(Int), typemin(Int):typemin(Int)+600, 5:4]), " ", at_the_edge(0:4:400))
