# SHA-256, which turns a seed into a generator's state.

# The first 32 bits after the point of a root of each of the first primes.
function prime_root_bits(root, count::Int)
    bits = UInt32[]
    candidate = 2
    while length(bits) < count
        divisor = 2
        while candidate % divisor != 0
            divisor += 1
        end
        divisor == candidate && push!(bits, cast_int(UInt32, float_to_int(root(Float64(candidate)) * 4294967296.0)))
        candidate += 1
    end
    bits
end

rotate_right(x::UInt32, n::Int) = or_int(shr_int(x, n), shl_int(x, 32 - n))

@noinline function rotations(x::UInt32, a::Int, b::Int)
    xor_int(rotate_right(x, a), rotate_right(x, b))
end

"The digest, as eight words."
function sha256(message::Vector{UInt8})
    constants = prime_root_bits(cbrt, 64)
    digest = prime_root_bits(sqrt, 8)
    words = padded_words(message)
    for start in 0:16:length(words)-1
        sha256_block!(digest, words, start, constants)
    end
    digest
end

# The bytes as big-endian words, then a set bit, zeros up to a whole block, and the number of bits.
function padded_words(message)
    count = length(message)
    words = fill(0x00000000, 16 * ((count + 72) >> 6))
    for i in 0:count
        byte = i < count ? message[i+1] : 0x80
        words[i>>2+1] |= shl_int(cast_int(UInt32, byte), 24 - 8 * (i & 3))
    end
    words[end] = cast_int(UInt32, 8 * count)
    words
end

function sha256_block!(digest, words, start, constants)
    schedule = fill(0x00000000, 64)
    state = copy(digest)
    for i in 1:64
        schedule[i] = i <= 16 ? words[start+i] : scheduled_word(schedule, i)
        a = state[1]
        e = state[5]
        choice = xor(e & state[6], ~e & state[7])
        majority = (a & state[2]) | (state[3] & (a | state[2]))
        added = state[8] + xor(rotations(e, 6, 11), rotate_right(e, 25)) + choice + constants[i] + schedule[i]
        for k in 8:-1:2
            state[k] = state[k-1]
        end
        state[5] += added
        state[1] = added + xor(rotations(a, 2, 13), rotate_right(a, 22)) + majority
    end
    for k in 1:8
        digest[k] += state[k]
    end
end

function scheduled_word(schedule, i)
    far = schedule[i-15]
    near = schedule[i-2]
    mixed = xor(rotations(far, 7, 18), shr_int(far, 3)) + xor(rotations(near, 17, 19), shr_int(near, 10))
    schedule[i-16] + schedule[i-7] + mixed
end
