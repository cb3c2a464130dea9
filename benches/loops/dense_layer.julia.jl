# Feeds a batch through two dense layers n times, with the weights stored a neuron to a row.
function layer!(out::Vector{Float32}, w::Matrix{Float32}, bias::Vector{Float32}, x::Vector{Float32})
    for i in axes(w, 1)
        s = bias[i]
        for j in axes(w, 2)
            s += w[i, j] * x[j]
        end
        out[i] = s > 0 ? s : 0.01f0 * s
    end
end

function main(n)
    w1 = Float32[((i * 31 + j * 17) % 101 - 50) / 500 for i in 1:256, j in 1:196]
    w2 = Float32[((i * 13 + j * 29) % 103 - 51) / 500 for i in 1:64, j in 1:256]
    b1, b2 = fill(0.1f0, 256), fill(0.05f0, 64)
    hidden, out = zeros(Float32, 256), zeros(Float32, 64)
    inputs = [Float32[(k * j % 255) / 255 for j in 1:196] for k in 1:10]
    score = 0.0
    for _ in 1:n, x in inputs
        layer!(hidden, w1, b1, x)
        layer!(out, w2, b2, hidden)
        score += out[argmax(out)]
    end
    println(score)
end

main(parse(Int, readline()))
