# Blurs the columns of a single-precision image n times with a 21-tap kernel.
function blur!(out::Matrix{Float32}, image::Matrix{Float32}, kernel::Vector{Float32})
    for j in axes(out, 2), i in axes(out, 1)
        total = 0.0f0
        for (k, weight) in enumerate(kernel)
            total += weight * image[i + k - 1, j]
        end
        out[i, j] = total
    end
    return out
end

function main(n)
    kernel = Float32[11 - abs(k) for k in -10:10] ./ 121
    image = Float32[(i * j) % 17 / 16 for i in 1:320, j in 1:200]
    out = zeros(Float32, 300, 200)
    for _ in 1:n
        blur!(out, image, kernel)
        image[11:310, :] .= out
    end
    println("samples ", out[1, 1], " ", out[150, 77], " ", out[end, end])
    println("brightest ", maximum(out))
end

main(parse(Int, readline()))
