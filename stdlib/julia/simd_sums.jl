# What `@simd` calls to sum floats a part of a loop at a time.

# So many terms stay in the first-level cache.
const SIMD_PART = 512

"Whether a loop is long enough to gain from storing its terms."
is_simd_range(indices) = indices isa AbstractUnitRange{Int} && last(indices) - first(indices) >= 32

are_simd_totals(totals::Tuple) = totals isa Tuple{Vararg{Union{Float32,Float64}}}

function simd_parts(indices)
    stop = last(indices)
    return (start:start+min(SIMD_PART - 1, stop - start) for start in first(indices):SIMD_PART:stop)
end

"Room for the terms of one part."
simd_terms(total) = unchecked(blank_array(typeof(total), (SIMD_PART,)))

"A term of another type than the total's is added at once."
is_simd_term(::Unchecked{T}, term) where {T} = term isa T

add_simd_terms(total, terms, count::Int) = count == 0 ? total : total + reduce_span(identity, +, terms, 1, count)
