# Blurs a generated image, finds its edges, and counts the regions between them.
function blur(image)
    out = copy(image)
    for j in 2:size(image, 2)-1, i in 2:size(image, 1)-1
        out[i, j] = sum(@view image[i-1:i+1, j-1:j+1]) ÷ 9
    end
    return out
end

function edges(image)
    across = abs.(image[3:end, 2:end-1] .- image[1:end-2, 2:end-1])
    along = abs.(image[2:end-1, 3:end] .- image[2:end-1, 1:end-2])
    return across .+ along .> 40
end

function regions(walls)
    seen = copy(walls)
    steps = CartesianIndex.([(1, 0), (-1, 0), (0, 1), (0, -1)])
    sizes = Int[]
    for start in CartesianIndices(seen)
        seen[start] && continue
        seen[start] = true
        stack, area = [start], 0
        while !isempty(stack)
            at = pop!(stack)
            area += 1
            for next in (at + step for step in steps)
                checkbounds(Bool, seen, next) && !seen[next] || continue
                seen[next] = true
                push!(stack, next)
            end
        end
        push!(sizes, area)
    end
    return sizes
end

function main(n)
    total = largest = 0
    for k in 1:n
        image = [(i * i + j * j * k) ÷ 500 % 256 for i in 1:500, j in 1:500]
        sizes = regions(edges(blur(image)))
        total += length(sizes)
        largest = max(largest, maximum(sizes))
    end
    println(total, " regions, the largest of ", largest)
end

main(parse(Int, readline()))
