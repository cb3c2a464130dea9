# Trains a two-layer network on spirals.
using Printf, Random, Statistics

struct Layer
    weights::Matrix{Float64}
    bias::Vector{Float64}
end

Layer(rng, inputs::Int, outputs::Int) = Layer(randn(rng, outputs, inputs) ./ sqrt(inputs), zeros(outputs))
(layer::Layer)(x) = layer.weights * x .+ layer.bias
relu(x) = max(x, 0.0)

function softmax(z)
    e = exp.(z .- maximum(z, dims = 1))
    return e ./ sum(e, dims = 1)
end

function descend!(layer, gradient, input, rate)
    layer.weights .-= rate .* (gradient * input')
    layer.bias .-= rate .* vec(sum(gradient, dims = 2))
end

function main(n)
    rng = Xoshiro(2)
    labels = rand(rng, 1:3, 3200)
    radii = rand(rng, 3200)
    angles = labels .* 2.1 .+ 4 .* radii
    points = permutedims(hcat(radii .* cos.(angles), radii .* sin.(angles)))
    targets = Float64.((1:3) .== labels')
    hidden, output = Layer(rng, 2, 32), Layer(rng, 32, 3)
    for _ in 1:n, batch in Iterators.partition(1:3200, 32)
        x = points[:, batch]
        h = relu.(hidden(x))
        error = (softmax(output(h)) - targets[:, batch]) / length(batch)
        back = (output.weights' * error) .* (h .> 0)
        descend!(output, error, h, 0.2)
        descend!(hidden, back, x, 0.2)
    end
    guesses = map(argmax, eachcol(output(relu.(hidden(points)))))
    @printf("accuracy %.2f\n", mean(guesses .== labels))
end

main(parse(Int, readline()))
