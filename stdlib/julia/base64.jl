# The standard library `Base64`.

const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

"The bytes that `write`, or the function given first, writes for the arguments, as Base64 text."
base64encode(args...; context = nothing) = base64encode(write, args...; context)

function base64encode(f::Function, args...; context = nothing)
    bytes = codeunits(sprint(f, args...; context))
    text = IOBuffer()
    for start in 1:3:length(bytes)
        group = Int(bytes[start]) << 16 | Int(get(bytes, start + 1, 0x00)) << 8 | get(bytes, start + 2, 0x00)
        for place in 0:3
            write(text, start + place - 1 > length(bytes) ? '=' : BASE64_DIGITS[group>>(18-6place)&63+1])
        end
    end
    return take_string!(text)
end

"The bytes that Base64 text stands for. Characters that are no digits are passed over."
function base64decode(text::Union{AbstractString,AbstractVector{UInt8}})
    digits = filter(c -> c == '=' || c in BASE64_DIGITS, String(text isa AbstractString ? text : collect(text)))
    bytes = UInt8[]
    for start in 1:4:ncodeunits(digits)
        group = rstrip(digits[start:min(start + 3, end)], '=')
        (ncodeunits(group) < 2 || '=' in group) && throw_argument_error("malformed base64 sequence")
        bits = foldl((high, c) -> high << 6 | (findfirst(c, BASE64_DIGITS)::Int - 1), rpad(group, 4, 'A'); init = 0)
        for place in 1:ncodeunits(group)-1
            push!(bytes, (bits >> (24 - 8place)) % UInt8)
        end
    end
    return bytes
end
