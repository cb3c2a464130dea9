# The standard library `Base64`.

const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

"The bytes that `write`, or the function given first, writes for the arguments, as Base64 text."
base64encode(args...; context = nothing) = base64encode(write, args...; context)

function base64encode(f::Function, args...; context = nothing)
    source = sprint(f, args...; context)
    count = ncodeunits(source)
    text = buffer_blank(UInt8, 4 * cld(count, 3))
    for group in 0:cld(count, 3)-1
        left = count - 3group
        word = word_at(source, 3group)
        bits = bswap(left < 3 ? low_bytes(word, left) : word)
        for place in 0:3
            digit = byte_at(BASE64_DIGITS, cast_int(Int, bits >> (58 - 6place)) & 63)
            buffer_set!(text, 4group + place, place > left ? UInt8('=') : digit)
        end
    end
    return String(text)
end

"For each byte from 0, one more than its value as a digit, or 0."
const BASE64_VALUES = [something(findfirst(Char(byte), BASE64_DIGITS), 0) for byte in 0:255]

"The bytes that Base64 text stands for. Characters that are no digits are passed over."
function base64decode(text::Union{AbstractString,AbstractVector{UInt8}})
    codes = text isa AbstractString ? codeunits(String(text)) : text
    bytes = Vector{UInt8}(undef, length(codes))
    # Each group has four places: two or more digits, and then padding.
    count = bits = digits = places = 0
    for code in codes
        value = BASE64_VALUES[code+1] - 1
        if value >= 0
            digits == places || throw_malformed_base64()
            bits = bits << 6 | value
            digits += 1
            digits > 1 && (bytes[count+=1] = (bits >> (8 - 2digits)) % UInt8)
        elseif code != UInt8('=')
            continue
        elseif digits < 2
            throw_malformed_base64()
        end
        places += 1
        places == 4 && (digits = places = 0)
    end
    digits == 1 && throw_malformed_base64()
    return resize!(bytes, count)
end

@noinline throw_malformed_base64() = throw_argument_error("malformed base64 sequence")
