# Runs n random walks, each with its own generator, until it leaves a band or time is up.
function main(n)
    ruined = 0
    steps = 0
    for walker in 1:n
        state = UInt32(walker) * 0x9e3779b9 + 0x00000001
        wealth = 25
        t = 0
        while 0 < wealth < 60 && t < 2000
            state ⊻= state << 13
            state ⊻= state >> 17
            state ⊻= state << 5
            wealth += state < 0x7f000000 ? 1 : -1
            t += 1
        end
        wealth == 0 && (ruined += 1)
        steps += t
    end
    println(ruined, " ", steps)
end

main(parse(Int, readline()))
