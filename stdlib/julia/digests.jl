# SHA-1 and SHA-256, for the standard library `SHA`. The second also turns a seed into a generator's state.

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

const SHA256_START = prime_root_bits(sqrt, 8)
const SHA256_CONSTANTS = prime_root_bits(cbrt, 64)

rotate_right(x::UInt32, n::Int) = or_int(shr_int(x, n), shl_int(x, 32 - n))
rotations(x::UInt32, a::Int, b::Int) = xor_int(rotate_right(x, a), rotate_right(x, b))

const Digestible = Union{AbstractString,AbstractVector{UInt8},Tuple{Vararg{UInt8}},IO}

"The digest of some bytes, of a string's, or of those left in a stream."
sha256(data::Digestible) = digest_bytes(sha256_words(message_bytes(data)))
sha2_256(data::Digestible) = sha256(data)
sha1(data::Digestible) = digest_bytes(sha1_words(message_bytes(data)))

message_bytes(data) = data isa IO ? read(data) : collect(UInt8, data isa AbstractString ? codeunits(data) : data)
digest_bytes(words::Vector{UInt32}) = UInt8[(word >> shift) % UInt8 for word in words for shift in 24:-8:0]

function sha1_words(message::Vector{UInt8})
    digest = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0]
    words = padded_words(message)
    for start in 0:16:length(words)-1
        schedule = words[start+1:start+16]
        a, b, c, d, e = digest
        for i in 1:80
            i > 16 && push!(schedule, bitrotate(xor(schedule[i-3], schedule[i-8], schedule[i-14], schedule[i-16]), 1))
            round = (i - 1) ÷ 20
            mixed = round == 0 ? (b & c) | (~b & d) : round == 2 ? (b & c) | (d & (b | c)) : xor(b, c, d)
            constant = (0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6)[round+1]
            a, b, c, d, e = bitrotate(a, 5) + mixed + e + constant + schedule[i], a, bitrotate(b, 30), c, d
        end
        digest = map(+, digest, [a, b, c, d, e])
    end
    digest
end

function sha256_words(message::Vector{UInt8})
    digest = copy(SHA256_START)
    words = padded_words(message)
    for start in 0:16:length(words)-1
        sha256_block!(digest, words, start)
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
    words[end-1] = cast_int(UInt32, count >> 29)
    words[end] = cast_int(UInt32, 8 * count)
    words
end

function sha256_block!(digest, words, start)
    schedule = fill(0x00000000, 64)
    a, b, c, d, e, f, g, h = digest
    for i in 1:64
        schedule[i] = i <= 16 ? words[start+i] : scheduled_word(schedule, i)
        choice = xor(e & f, ~e & g)
        majority = (a & b) | (c & (a | b))
        added = h + xor(rotations(e, 6, 11), rotate_right(e, 25)) + choice + SHA256_CONSTANTS[i] + schedule[i]
        e, f, g, h = d + added, e, f, g
        a, b, c, d = added + xor(rotations(a, 2, 13), rotate_right(a, 22)) + majority, a, b, c
    end
    for (k, word) in enumerate((a, b, c, d, e, f, g, h))
        digest[k] += word
    end
end

function scheduled_word(schedule, i)
    far = schedule[i-15]
    near = schedule[i-2]
    mixed = xor(rotations(far, 7, 18), shr_int(far, 3)) + xor(rotations(near, 17, 19), shr_int(near, 10))
    schedule[i-16] + schedule[i-7] + mixed
end
