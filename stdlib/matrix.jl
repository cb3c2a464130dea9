# Arrays of arrays, of any depth.

"""
An array `d` levels deep and filled with `value`, in which no two rows are the same array.
`lengths` gives the length at each level, outermost first: `make_matrix(2, [3, 4], 0)` has 3 rows of 4 zeros.
"""
function make_matrix(d::Int64, lengths::Array, value)
    if d < 1 || d > array_length(lengths)
        error("matrix::make_matrix needs a depth of 1 or more and a length for each level, but got ", d, " and ", lengths)
    end
    for level = 0:(d - 1)
        lengths[level] >= 0 || error("matrix::make_matrix needs lengths that are not negative, but got ", lengths)
    end
    return _build(d, lengths, 0, value)
end

function _build(d::Int64, lengths::Array, level::Int64, value)
    if d == 1
        return newarray(lengths[level], value)
    end
    rows = newarray(lengths[level], _build(d - 1, lengths, level + 1, value))
    for i = 1:(array_length(rows) - 1)
        rows[i] = _build(d - 1, lengths, level + 1, value)
    end
    return rows
end

"""The sum of the numbers in `a`, an array of rows."""
function sum_matrix(a::Array)
    total = 0
    for i = 0:(array_length(a) - 1)
        row = a[i]
        for j = 0:(array_length(row) - 1)
            total += row[j]
        end
    end
    return total
end

"""A new matrix whose rows are the columns of `a`. All the elements must have one type."""
function transpose(a::Array)
    width = _width(a)
    result = make_matrix(2, [width, array_length(a)], a[0][0])
    for i = 0:(array_length(a) - 1)
        for j = 0:(width - 1)
            result[j][i] = a[i][j]
        end
    end
    return result
end

"""The matrix product of `a` and `b`."""
function multiply(a::Array, b::Array)
    inner = _width(a)
    width = _width(b)
    if inner != array_length(b)
        error("matrix::multiply needs as many columns on the left as rows on the right, but got ", inner, " and ", array_length(b))
    end
    product = make_matrix(2, [array_length(a), width], a[0][0]^0 * b[0][0]^0 * 0)
    for i = 0:(array_length(a) - 1)
        target = product[i]
        for k = 0:(inner - 1)
            factor = a[i][k]
            row = b[k]
            for j = 0:(width - 1)
                target[j] += factor * row[j]
            end
        end
    end
    return product
end

function _width(a::Array)::Int64
    array_length(a) > 0 && array_length(a[0]) > 0 || error("matrix: a matrix needs a row and a column")
    for i = 1:(array_length(a) - 1)
        array_length(a[i]) == array_length(a[0]) || error("matrix: rows 0 and ", i, " differ in length")
    end
    return array_length(a[0])
end
