# Grows a forest of decision trees.
using Printf, Random, Statistics

abstract type Tree end

struct Leaf <: Tree
    label::Symbol
end

struct Fork <: Tree
    feature::Int
    threshold::Float64
    left::Tree
    right::Tree
end

gini(labels) = 1 - sum((count(==(kind), labels) / length(labels))^2 for kind in unique(labels))
majority(labels) = argmax(kind -> count(==(kind), labels), unique(labels))

function grow(rng, x, labels, depth)
    (depth == 0 || allequal(labels)) && return Leaf(majority(labels))
    best = (score = Inf, feature = 0, threshold = 0.0)
    for feature in randperm(rng, size(x, 2))[1:3], threshold in quantile(x[:, feature], [0.25, 0.5, 0.75])
        mask = x[:, feature] .< threshold
        (all(mask) || !any(mask)) && continue
        score = sum(mask) * gini(labels[mask]) + sum(.!mask) * gini(labels[.!mask])
        score < best.score && (best = (; score, feature, threshold))
    end
    best.feature == 0 && return Leaf(majority(labels))
    mask = x[:, best.feature] .< best.threshold
    return Fork(best.feature, best.threshold, grow(rng, x[mask, :], labels[mask], depth - 1), grow(rng, x[.!mask, :], labels[.!mask], depth - 1))
end

predict(leaf::Leaf, row) = leaf.label
predict(fork::Fork, row) = predict(row[fork.feature] < fork.threshold ? fork.left : fork.right, row)

function main(n)
    rng = Xoshiro(4)
    x = rand(rng, n, 6)
    labels = [row[1] + row[2]^2 > 1 ? :high : row[3] > row[4] ? :middle : :low for row in eachrow(x)]
    forest = map(1:12) do _
        sample = rand(rng, 1:n, n)
        grow(rng, x[sample, :], labels[sample], 8)
    end
    guesses = [majority([predict(tree, row) for tree in forest]) for row in eachrow(x)]
    @printf("accuracy %.4f\n", mean(guesses .== labels))
end

main(parse(Int, readline()))
