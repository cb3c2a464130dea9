# Singly linked lists.

"""
A cell of a list: its element `elt`, and the list `next` of the others.
The empty list is `List(nothing, nothing)`.
"""
mutable struct List
    elt
    next
end

"""A new empty list."""
function empty()::List
    return List(nothing, nothing)
end

"""Whether `l` has no element."""
function is_empty(l::List)::Bool
    return l.next == nothing && l.elt == nothing
end

"""The number of elements of `l`."""
function len(l::List)::Int64
    count = 0
    cell = l
    while _holds_element(cell)
        count += 1
        cell = cell.next
    end
    return count
end

"""The element of `l` at position `n`, counted from 0."""
function element(l::List, n::Int64)
    position = 0
    cell = l
    while _holds_element(cell)
        position != n || return cell.elt
        position += 1
        cell = cell.next
    end
    error("list::element: there is no position ", n, " in a list of length ", position)
end

"""A new list of the elements of `l`, last first."""
function reverse(l::List)::List
    reversed = empty()
    cell = l
    while _holds_element(cell)
        reversed = List(cell.elt, reversed)
        cell = cell.next
    end
    return reversed
end

"""A new list of the elements of the array `a`."""
function from_array(a::Array)::List
    l = empty()
    for i = 1:array_length(a)
        l = List(a[-i], l)
    end
    return l
end

"""A new array of Any with the elements of `l`."""
function to_array(l::List)::Array
    a = newarray(len(l), nothing)
    cell = l
    for i = 0:(array_length(a) - 1)
        a[i] = cell.elt
        cell = cell.next
    end
    return a
end

function _holds_element(cell::List)::Bool
    return !is_empty(cell)
end

# A list may also end with a bare `nothing`.
function _holds_element(cell::Nothing)::Bool
    return false
end
