# Convolves an image with a 7 by 7 kernel n times, walking along its rows.
function convolve(img::Matrix{Float64}, ker::Matrix{Float64})
    h, w = size(img); kh, kw = size(ker)
    out = zeros(h - kh + 1, w - kw + 1)
    for i in axes(out, 1), j in axes(out, 2)
        s = 0.0
        for a in 1:kh, b in 1:kw
            s += img[i+a-1, j+b-1] * ker[a, b]
        end
        out[i, j] = s
    end
    out
end

function main(n)
    img = [((i * 31 + j * 17) % 256) / 255 for i in 1:400, j in 1:400]
    ker = [1 / (1 + (a - 4)^2 + (b - 4)^2) for a in 1:7, b in 1:7]
    t = 0.0
    for r in 1:n
        img[r, r] += 1
        t += convolve(img, ker)[r, 2]
    end
    println(t)
end

main(parse(Int, readline()))
