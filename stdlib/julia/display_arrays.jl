# Arrays as aligned tables. Each element becomes a `TableCell`, so the layout is compiled once for all types.

# A text, with the columns that it takes on each side of the point where its column lines up.
struct TableCell
    text::String
    left::Int
    right::Int
end

# How many columns of a value's text come before that point.
left_width(io::IOContext, x, ::Type, text::String) = 0
left_width(io::IOContext, x::Number, ::Type, text::String) = textwidth(text)
left_width(io::IOContext, x::Union{Integer,Irrational}, ::Type, text::String) = textwidth(text)
left_width(io::IOContext, x::Real, ::Type, text::String) = width_before(text, findfirst(in(".eEfF"), text))
left_width(io::IOContext, x::Rational, ::Type, text::String) = something(findfirst('/', text), textwidth(text))

function left_width(io::IOContext, x::Complex, ::Type, text::String)
    for i in ncodeunits(text):-1:2
        is_sign = byte_char(codeunit(text, i)) in "+-" && !(byte_char(codeunit(text, i - 1)) in "ef")
        is_sign && return width_before(text, i + 1)
    end
    return textwidth(text)
end

function left_width(io::IOContext, p::Pair{A,B}, ::Type{T}, text::String) where {A,B,T}
    shows_arrow(p, T) || return 0
    known = T === Pair{A,B} ? A : Any
    parentheses = needs_parentheses(p.first, known) ? 2 : 0
    return textwidth(typed_text(io, p.first, known)) + parentheses + (is_compact(io) ? 1 : 2)
end

width_before(text::String, ::Nothing) = textwidth(text)
width_before(text::String, i::Int) = textwidth(slice(text, 0, i - 1))

const LongForm = Union{Char,Irrational,Function,Enum,AbstractTime,Type,UndefInitializer}

# Whether the long form of an element differs from its short one, and might fit on a line.
has_long_form(io::IOContext, x) = has_own_method(show, io, PlainText(), x) || x isa LongForm

function table_cell(io::IOContext, x, ::Type{T}) where {T}
    text = typed_text(io, x, T)
    left = left_width(io, x, T, text)
    right = textwidth(text) - left
    if has_long_form(io, x)
        long = sprint(show, PlainText(), x; context = io)
        '\n' in long || (text = long)
    elseif x isa AbstractArray && !(x isa Union{Vector,AbstractRange}) && isempty(x) && !is_compact(io)
        text = summary(x)
    end
    return TableCell(text, left, right)
end

show(io::IO, ::PlainText, r::Union{AbstractRange,CartesianIndices}) = show(io, r)

# The elements are on one line, without those in the middle if they would not fit on the screen.
function show(io::IO, ::PlainText, r::Union{LinRange,LogRange})
    isempty(r) && return show(io, r)
    context = with_property(io, :compact, true)
    width = displaysize(io)[2] - 1
    reach = width ÷ 3
    shown = length(r) <= 2 * reach ? collect(r) : [collect(first(r, reach)); collect(last(r, reach))]
    texts = [typed_text(context, x, eltype(r) <: Rational ? Any : eltype(r)) for x in shown]
    columns = [TableColumn(k, textwidth(texts[k]), 0) for k in eachindex(texts)]
    leading, trailing = columns_on_screen(columns, width)
    joined(part) = join((texts[column.start] for column in part), ", ")
    gap = isempty(trailing) ? "" : r isa LinRange ? ", …, " : " … "
    print(io, summary(r), ":\n ", joined(leading), gap, joined(trailing))
end

function show(io::IO, ::PlainText, a::AbstractArray)
    isempty(a) && (a isa Vector || is_compact(io)) && return show(io, a)
    summary(io, a)
    isempty(a) && return nothing
    print(io, ":")
    show_circular(io, a) && return nothing
    check_limit_of_pages(io, a)
    context = IOContext(inside(io, a))
    if size(a, 2) > 1 && !haskey(io, :compact)
        context = with_property(context, :compact, true)
    end
    ndims(a) == 0 && return print(io, "\n", is_unset(a, 1) ? "#undef" : typed_text(context, a[], eltype(a)))
    cells = table_cells(context, a, eltype(a))
    ndims(a) > 2 && return print_pages(context, cells, collect(size(a)))
    is_limited(io) && displaysize(io)[1] <= 4 && return print(io, " …")
    print(io, "\n ")
    print_table(context, cells, size(a, 1))
end

function table_cells(io::IOContext, a::AbstractArray, ::Type{T}) where {T}
    cells = TableCell[]
    for i in 1:length(a)
        cell = is_unset(a, i) ? TableCell("#undef", 3, 3) : table_cell(io, a[firstindex(a)+i-1], T)
        if has_own_method(replace_in_print_matrix, a, 1, 1, "") && ndims(a) <= 2
            column, row = fldmod1(i, size(a, 1))
            cell = TableCell(String(replace_in_print_matrix(a, row, column, cell.text)), cell.left, cell.right)
        end
        push!(cells, a isa Structured && !is_stored(a, subscripts(size(a), i)...) ? as_dot(cell) : cell)
    end
    return cells
end

# An element that is zero by the matrix's kind is a dot in the middle of its place.
as_dot(cell::TableCell) = TableCell(replace_with_centered_mark(cell.text), cell.left, cell.right)

"The character `c` among spaces, as wide as `text`."
function replace_with_centered_mark(text::AbstractString; c::AbstractChar = '⋅')
    width = textwidth(text)
    return width == 0 ? "" : rpad(" "^((width - 1) >> 1) * c, width)
end

"The text that a table shows for an element. An array type of one's own may add a method."
replace_in_print_matrix(a::AbstractVecOrMat, i::Integer, j::Integer, text::AbstractString) = text

function print_pages(io::IOContext, cells::Vector{TableCell}, dims::Vector{Int})
    count = dims[1] * dims[2]
    for page in 0:length(cells)÷count-1
        print(io, page == 0 ? "\n[:, :" : "\n\n[:, :")
        later = page
        for extent in dims[3:end]
            print(io, ", ", later % extent + 1)
            later ÷= extent
        end
        print(io, "] =\n ")
        print_table(io, cells[page*count+1:(page+1)*count], dims[1])
    end
end

# A column of a table: its first cell's place among the cells, from 0, and its widths.
struct TableColumn
    start::Int
    left::Int
    right::Int
end

# Under :limit, `top` rows and `bottom` rows stand for all, with a row of dots between them.
function print_table(io::IOContext, cells::Vector{TableCell}, rows::Int)
    height, width = is_limited(io) ? displaysize(io) : (typemax(Int), typemax(Int))
    height -= 4
    top = rows > height ? height ÷ 2 : rows
    bottom = rows > height ? (height - 1) ÷ 2 : 0
    columns = TableColumn[]
    for start in 0:rows:length(cells)-1
        left = right = 0
        for i in 1:rows
            top < i <= rows - bottom && continue
            left = max(left, cells[start+i].left)
            right = max(right, cells[start+i].right)
        end
        push!(columns, TableColumn(start, left, right))
    end
    leading, trailing = is_limited(io) ? columns_on_screen(columns, width - 1) : (columns, TableColumn[])
    for i in 1:rows
        if i <= top || i > rows - bottom
            i > 1 && print(io, "\n ")
            print_cells(io, cells, leading, i, !isempty(trailing))
            isempty(trailing) || print(io, i % 5 == 1 ? "  …  " : "     ")
            print_cells(io, cells, trailing, i, false)
        elseif is_limited(io) && i == top + 1
            print(io, "\n ")
            print_dots(io, leading, 1, !isempty(trailing))
            isempty(trailing) || print(io, "  ⋱  ")
            print_dots(io, trailing, mod(length(trailing) - length(columns) + 1, 5), false)
        end
    end
end

# How many of the columns fit in `width`, at least one, and how wide they are together.
function fitting_columns(columns::Vector{TableColumn}, width::Int)
    count = used = 0
    for column in columns
        wider = used + column.left + column.right + 2
        count > 0 && wider >= width && break
        count += 1
        used = wider
    end
    return (count, used - 2)
end

# The columns before the dots and those after them, which get up to half of the width.
function columns_on_screen(columns::Vector{TableColumn}, width::Int)
    fitting_columns(columns, width)[1] == length(columns) && return (columns, TableColumn[])
    trailing, used = fitting_columns(reverse(columns), (width - 4) ÷ 2 + 1)
    leading = fitting_columns(columns, width - used - 5)[1]
    return (first(columns, leading), last(columns, trailing))
end

function print_cells(io::IOContext, cells::Vector{TableCell}, columns::Vector{TableColumn}, row::Int, pad_last::Bool)
    for k in eachindex(columns)
        cell = cells[columns[k].start+row]
        k > 1 && print(io, "  ")
        print(io, " "^(columns[k].left - cell.left), cell.text)
        (pad_last || k < length(columns)) && print(io, " "^(columns[k].right - cell.right))
    end
end

# Every fifth column has dots.
function print_dots(io::IOContext, columns::Vector{TableColumn}, phase::Int, pad_last::Bool)
    for k in eachindex(columns)
        dots = k % 5 == phase ? " "^max(0, columns[k].left - 1) * "⋮" : ""
        k > 1 && print(io, "  ")
        print(io, pad_last || k < length(columns) ? rpad(dots, columns[k].left + columns[k].right) : dots)
    end
end

"Writes the table of a vector or a matrix, with no heading."
function print_matrix(io::IO, a::AbstractVecOrMat)
    isempty(a) && return nothing
    context = IOContext(io)
    print(io, " ")
    print_table(context, table_cells(context, a, Any), size(a, 1))
end

print_array(io::IO, a::AbstractVecOrMat) = print_matrix(io, a)
