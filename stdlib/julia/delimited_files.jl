# The standard library `DelimitedFiles`: tables of cells, separated by a character or by white space.

function writedlm(io::IO, table, delimiter = '\t'; quotes::Bool = true)
    for row in (table isa AbstractMatrix ? eachrow(table) : table)
        if row isa AbstractString
            write_cell(io, row, delimiter, quotes)
        else
            for (column, cell) in enumerate(row)
                column > 1 && print(io, delimiter)
                write_cell(io, cell, delimiter, quotes)
            end
        end
        print(io, '\n')
    end
    return nothing
end

writedlm(path::AbstractString, table, delimiter = '\t'; quotes::Bool = true) = open(io -> writedlm(io, table, delimiter; quotes), path, "w")

function write_cell(io::IO, cell, delimiter, quotes::Bool)
    if quotes && cell isa AbstractString && ('"' in cell || '\n' in cell || occursin(delimiter, cell))
        print(io, '"', replace(cell, "\"" => "\"\""), '"')
    else
        print(io, cell)
    end
end

"The cells, as a matrix of `T`. With no type, it holds Float64 if it can, and else each cell as it reads best."
readdlm(source; options...) = read_table(source, nothing, nothing, '\n'; options...)
readdlm(source, T::Type; options...) = read_table(source, nothing, T, '\n'; options...)
readdlm(source, delimiter::AbstractChar, eol::AbstractChar = '\n'; options...) = read_table(source, delimiter, nothing, eol; options...)
readdlm(source, delimiter::AbstractChar, T::Type, eol::AbstractChar = '\n'; options...) = read_table(source, delimiter, T, eol; options...)

@constprop function read_table(source, delimiter, T, eol::Char; header::Bool = false, skipstart::Integer = 0, skipblanks::Bool = true,
        quotes::Bool = true, comments::Bool = false, comment_char::Char = '#', use_mmap = false, dims = nothing)
    input = IOBuffer(source isa Vector{UInt8} ? source : read(source))
    for _ in 1:skipstart
        readuntil(input, eol)
    end
    rows = Vector{SubString{String}}[]
    while !eof(input)
        row = read_row(input, delimiter, eol, quotes, comments ? comment_char : nothing)
        isempty(row) && skipblanks || push!(rows, row)
    end
    isempty(rows) && throw_argument_error("number of rows in dims must be > 0, got 0")
    columns = maximum(length, rows)
    header || return typed_cells(T, cell_matrix(rows, columns))
    return (typed_cells(T, cell_matrix(rows[2:end], columns)), Matrix{AbstractString}(cell_matrix(rows[1:1], columns)))
end

"The cells of the next line. A blank line has none."
function read_row(input::IOBuffer, delimiter, eol::Char, quotes::Bool, comment)
    cells = SubString{String}[]
    cell = IOBuffer()
    is_started = false
    while !eof(input)
        c = read(input, Char)
        c == eol && break
        if c === comment
            readuntil(input, eol)
            break
        elseif c == '"' && quotes && !is_started
            read_quoted(input, cell)
            is_started = true
        elseif delimiter === nothing ? c in " \t\r" : c == delimiter
            (is_started || delimiter !== nothing) && push!(cells, take_string!(cell))
            is_started = false
        elseif !(c == '\r' && eol == '\n' && !eof(input) && peek(input, Char) == eol)
            write(cell, c)
            is_started = true
        end
    end
    (is_started || (delimiter !== nothing && !isempty(cells))) && push!(cells, take_string!(cell))
    return cells
end

"Copies the text up to the closing quote. A doubled quote stands for one."
function read_quoted(input::IOBuffer, cell::IOBuffer)
    while true
        text = readuntil(input, '"'; keep = true)
        endswith(text, '"') || error(roughly("truncated column in a delimited file"))
        write(cell, chop(text))
        (eof(input) || peek(input, Char) != '"') && return nothing
        write(cell, read(input, Char))
    end
end

cell_matrix(rows::Vector, columns::Int) = [j <= length(row) ? row[j] : SubString("") for row in rows, j in 1:columns]

function typed_cells(::Nothing, cells::Matrix)
    return all(cell -> tryparse(Float64, cell) !== nothing, cells) ? typed_cells(Float64, cells) : typed_cells(Any, cells)
end

function typed_cells(::Type{T}, cells::Matrix) where {T}
    table = Matrix{T}(undef, size(cells))
    for i in axes(cells, 1), j in axes(cells, 2)
        value = cell_value(T, cells[i, j])
        value === nothing && error("at row $i, column $j : ErrorException(\"file entry \\\"$(cells[i, j])\\\" cannot be converted to $T\")")
        table[i, j] = value
    end
    return table
end

cell_value(::Type{<:AbstractString}, cell::AbstractString) = cell
cell_value(::Type{Char}, cell::AbstractString) = length(cell) == 1 ? cell[1] : nothing
cell_value(::Type{T}, cell::AbstractString) where {T<:Number} = tryparse(T, cell)
cell_value(::Type{Any}, cell::AbstractString) = something(tryparse(Int, cell), tryparse(Bool, cell), tryparse(Float64, cell), cell)
