# Stretches n keys by hashing each many times, and counts those that end with a zero byte.
function stretch(key::UInt64, rounds::Int)
    h = key
    for r in 1:rounds
        h ⊻= h >> 30
        h *= 0xbf58476d1ce4e5b9
        h ⊻= h >> 27
        h *= 0x94d049bb133111eb
        h = (h << 13 | h >> 51) + r % UInt64
    end
    return h
end

function main(n)
    found = 0
    check = UInt64(0)
    for key in 1:n
        h = stretch(UInt64(key), 500)
        h & 0xff == 0 && (found += 1)
        check ⊻= h
    end
    println(found, " ", check)
end

main(parse(Int, readline()))
