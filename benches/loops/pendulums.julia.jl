# Swings n damped, driven pendulums and counts how often each goes over the top.
function swing(theta::Float64, omega::Float64, drive::Float64, steps::Int)
    turns = 0
    dt = 0.01
    for t in 1:steps
        omega += dt * (-sin(theta) - 0.1 * omega + drive * cos(0.6 * t * dt))
        theta += dt * omega
        if theta > pi
            theta -= 2pi
            turns += 1
        elseif theta < -pi
            theta += 2pi
            turns += 1
        end
    end
    return theta, turns
end

function main(n)
    total = 0.0
    overs = 0
    for i in 1:n
        theta, turns = swing(i / n, 0.0, 0.2 + 0.8 * i / n, 1500)
        total += abs(theta)
        overs += turns
    end
    println(round(total; digits = 3), " ", overs)
end

main(parse(Int, readline()))
