# Symbols. A Symbol is the position of its name in one block of names, each ended by a zero byte.
# The block starts as the compiler's table of literals, and `Symbol(text)` appends to it.

mutable struct SymbolNames
    bytes::Buffer{UInt8}
    used::Int
end

const SYMBOL_NAMES = new(SymbolNames, symbol_table(), buffer_length(symbol_table()))

# An open hash table of the names before position `covered`. A slot holds a position plus one, or zero.
mutable struct SymbolIndex
    slots::Buffer{Int}
    count::Int
    covered::Int
end

const SYMBOL_INDEX = new(SymbolIndex, buffer_new(Int, 0), 0, 0)

function symbol_text(s::Symbol)
    is_open_world() && return SubString(String(open_symbol_name(s)))
    bytes = getfield(SYMBOL_NAMES, :bytes)
    from = symbol_id(s)
    return slice(String(bytes), from, find_byte(bytes, 0x00, from, buffer_length(bytes)))
end

# In the open world the compiler keeps the names, since code that is compiled later may use any.
function open_symbol_name(s::Symbol)
    bytes = buffer_new(UInt8, runtime(:symbol_name, symbol_id(s), buffer_new(UInt8, 0)))
    runtime(:symbol_name, symbol_id(s), bytes)
    return bytes
end

# The slot that holds a name, or the empty one where it belongs.
function symbol_slot(slots::Buffer{Int}, name::SubString{String})
    slot = 0
    for position in 0:ncodeunits(name)-1
        slot = 31 * slot + cast_int(Int, byte_at(name, position))
    end
    slot = (slot * 7046029254386353131) >> 32
    while true
        slot &= buffer_length(slots) - 1
        entry = buffer_get(slots, slot)
        (entry == 0 || symbol_text(symbol_from_id(entry - 1)) == name) && return slot
        slot += 1
    end
end

# Enters the names that the index lacks, and starts it afresh whenever it is half full.
function update_symbol_index!(index::SymbolIndex)
    while index.covered < SYMBOL_NAMES.used || buffer_length(index.slots) == 0
        if 2 * index.count >= buffer_length(index.slots)
            index.slots = buffer_new(Int, max(256, 4 * buffer_length(index.slots)))
            index.count = 0
            index.covered = 0
        else
            name = symbol_text(symbol_from_id(index.covered))
            buffer_set!(index.slots, symbol_slot(index.slots, name), index.covered + 1)
            index.count += 1
            index.covered += ncodeunits(name) + 1
        end
    end
end

function append_symbol!(names::SymbolNames, name::SubString{String})
    id = names.used
    names.used += ncodeunits(name) + 1
    if names.used > buffer_length(names.bytes)
        larger = buffer_new(UInt8, 2 * names.used)
        buffer_copy!(larger, 0, names.bytes, 0, id)
        names.bytes = larger
    end
    put_piece!(names.bytes, id, name)
    return symbol_from_id(id)
end

function intern(name::SubString{String})
    '\0' in name && throw_argument_error("Symbol name may not contain \\0")
    if is_open_world()
        isvalid(name) || unsupported("a Symbol that is not valid UTF-8, in the open world")
        return symbol_from_id(runtime(:symbol_number, text_bytes(name), text_offset(name), ncodeunits(name)))
    end
    update_symbol_index!(SYMBOL_INDEX)
    entry = buffer_get(SYMBOL_INDEX.slots, symbol_slot(SYMBOL_INDEX.slots, name))
    return entry == 0 ? append_symbol!(SYMBOL_NAMES, name) : symbol_from_id(entry - 1)
end

Symbol(s::Symbol) = s
Symbol(s::DenseString) = intern(SubString(s))
Symbol(bytes::Vector{UInt8}) = Symbol(String(copy(bytes)))
Symbol(xs...) = Symbol(string(xs...))

String(s::Symbol) = String(symbol_text(s))
string(s::Symbol) = String(s)
sizeof(s::Symbol) = ncodeunits(symbol_text(s))
cmp(a::Symbol, b::Symbol) = cmp(symbol_text(a), symbol_text(b))
isless(a::Symbol, b::Symbol) = isless(symbol_text(a), symbol_text(b))

function is_id_start_char(c::Char)
    isascii(c) && return isletter(c) || c == '_'
    category = category_code(c)
    category == 22 && return !is_between(c, '←', '⇿') && !(c in "\ufffc\ufffd⌿¦")
    (1 <= category <= 5 || category == 10 || category == 20) && return true
    return c in "∂∅∆∇∎∏∐∑∞∟∫∬∭∮∯∰∱∲∳∠∡∢⊤⊥⊾⊿⋀⋁⋂⋃℘⁺⁻⁼⁽⁾₊₋₌₍₎"
end

function is_id_char(c::Char)
    isascii(c) && return isletter(c) || isdigit(c) || c == '_' || c == '!'
    category = category_code(c)
    return 6 <= category <= 12 || category == 21 || is_between(c, '′', '‷') || is_id_start_char(c)
end

"Whether the text could name a variable. Keywords count, but for `true` and `false`."
isidentifier(s::Symbol) = isidentifier(symbol_text(s))

function isidentifier(s::AbstractString)
    (isempty(s) || s == "true" || s == "false") && return false
    for c in s
        is_id_char(c) || return false
    end
    return is_id_start_char(char_at(s, 0))
end

# Each operator stands between two spaces. Those of the second list need parentheses after a colon.
const PLAIN_OPERATORS = " + - * / \\ ^ % & | ! ~ < > <= >= != !== << >> >>> // |> <| <: >: -> --> <-- && || \
    ++ . .. ... ? \$ += -= *= /= //= \\= ^= %= &= |= ÷= ⊻= <<= >>= >>>= \$= "
const ENCLOSED_OPERATORS = " = == === : :: := => "

is_listed(name::AbstractString, list::String) = !(' ' in name) && occursin(string(' ', name, ' '), list)

function isoperator(s::Symbol)
    name = symbol_text(s)
    undotted = ncodeunits(name) > 1 && name[1] == '.' && name[2] != '.' ? slice(name, 1, ncodeunits(name)) : name
    if length(undotted) == 1 && !isascii(undotted)
        c = char_at(undotted, 0)
        return is_between(c, '←', '⇿') || (category_code(c) == 19 && !is_id_start_char(c))
    end
    return is_listed(undotted, PLAIN_OPERATORS) || is_listed(undotted, ENCLOSED_OPERATORS)
end

function show(io::IO, s::Symbol)
    name = symbol_text(s)
    if isidentifier(name) || (isoperator(s) && !is_listed(name, ENCLOSED_OPERATORS))
        print(io, ":", name)
    elseif isoperator(s)
        print(io, ":(", name, ")")
    else
        print(io, "Symbol(")
        show(io, name)
        print(io, ")")
    end
end
