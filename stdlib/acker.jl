# The Ackermann function.

"""
The Ackermann function of `m` and `n`, which must not be negative. It grows very fast:
`ack(3, 10)` is 8189, and `ack(4, 2)` is out of any computer's reach.
"""
function ack(m::Int64, n::Int64)::Int64
    if m < 0 || n < 0
        error("acker::ack needs arguments that are not negative, but got ", m, " and ", n)
    end
    return _ack(m, n)
end

function _ack(m::Int64, n::Int64)::Int64
    if m == 0
        return n + 1
    elseif n == 0
        return _ack(m - 1, 1)
    end
    return _ack(m - 1, _ack(m, n - 1))
end
