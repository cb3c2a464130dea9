# Writes nested dictionaries as JSON, reads them back, and totals a field.
emit(io, x::Union{Number,Bool}) = print(io, x)
emit(io, ::Nothing) = print(io, "null")
emit(io, s::AbstractString) = print(io, '"', s, '"')

function emit(io, items::Vector)
    print(io, '[')
    for (i, item) in enumerate(items)
        i > 1 && print(io, ',')
        emit(io, item)
    end
    print(io, ']')
end

function emit(io, object::Dict)
    print(io, '{')
    for (i, (key, item)) in enumerate(object)
        print(io, i > 1 ? "," : "", '"', key, "\":")
        emit(io, item)
    end
    print(io, '}')
end

function read_value(text, i)
    c = text[i]
    if c == '"'
        stop = findnext('"', text, i + 1)
        return text[i+1:stop-1], stop + 1
    elseif c == '['
        items = Any[]
        while text[i] != ']'
            item, i = read_value(text, i + 1)
            push!(items, item)
        end
        return items, i + 1
    elseif c == '{'
        object = Dict{String,Any}()
        while text[i] != '}'
            key, i = read_value(text, i + 1)
            object[key], i = read_value(text, i + 1)
        end
        return object, i + 1
    end
    stop = findnext(in(",]}"), text, i)
    word = SubString(text, i, stop - 1)
    word == "null" && return nothing, stop
    word in ("true", "false") && return word == "true", stop
    return ('.' in word ? parse(Float64, word) : parse(Int, word)), stop
end

function order(i)
    lines = Any[Dict{String,Any}("item" => "part-$(i * k % 97)", "count" => k, "price" => (i % 400) / 4) for k in 1:4]
    return Dict{String,Any}("id" => i, "paid" => isodd(i), "note" => nothing, "lines" => lines)
end

function main(n)
    text = sprint(emit, Any[order(i) for i in 1:n])
    orders, _ = read_value(text, 1)
    total = sum(line["count"] * line["price"] for o in orders if o["paid"] for line in o["lines"])
    println(sizeof(text), " bytes, total ", total)
end

main(parse(Int, readline()))
