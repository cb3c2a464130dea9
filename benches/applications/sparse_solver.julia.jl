# Solves Poisson's equation by conjugate gradients, on a matrix that is stored by rows.
using LinearAlgebra, Printf

struct RowMatrix{T} <: AbstractMatrix{T}
    starts::Vector{Int}
    columns::Vector{Int}
    values::Vector{T}
end

Base.size(a::RowMatrix) = (length(a.starts) - 1, length(a.starts) - 1)
entries(a::RowMatrix, row) = a.starts[row]:a.starts[row+1]-1

function Base.getindex(a::RowMatrix{T}, row::Int, column::Int) where {T}
    return sum((a.values[k] for k in entries(a, row) if a.columns[k] == column); init = zero(T))
end

function Base.:*(a::RowMatrix, x::Vector{Float64})
    return [sum(a.values[k] * x[a.columns[k]] for k in entries(a, row)) for row in axes(a, 1)]
end

function laplacian(side)
    cells = LinearIndices((side, side))
    a = RowMatrix([1], Int[], Float64[])
    for j in 1:side, i in 1:side
        for (di, dj, weight) in ((0, -1, -1), (-1, 0, -1), (0, 0, 4), (1, 0, -1), (0, 1, -1))
            if 1 <= i + di <= side && 1 <= j + dj <= side
                push!(a.columns, cells[i+di, j+dj])
                push!(a.values, weight)
            end
        end
        push!(a.starts, length(a.values) + 1)
    end
    return a
end

function conjugate_gradients(a, b; tolerance = 1e-9)
    x, residual, direction = zero(b), copy(b), copy(b)
    while norm(residual) > tolerance
        image = a * direction
        before = residual ⋅ residual
        step = before / (direction ⋅ image)
        x += step * direction
        residual -= step * image
        direction = residual + (residual ⋅ residual) / before * direction
    end
    return x
end

function main(n)
    a = laplacian(80)
    total = sum(maximum(conjugate_gradients(a, [sin(k * i / 900) for i in axes(a, 1)])) for k in 1:n)
    @printf("%.5f\n", total)
end

main(parse(Int, readline()))
