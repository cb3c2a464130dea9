# What the operators mean for values of any type, and their other spellings.

const ≠ = !=
const ≤ = <=
const ≥ = >=
const ≡ = ===
const ≢ = !==
const ÷ = div
const % = rem
const ⊻ = xor
const ⊼ = nand
const ⊽ = nor
const ∈ = in

"Whether two values are equal. Unless their type says otherwise, that is whether they are identical."
==(a, b) = a isa Missing || b isa Missing ? missing : a === b
function ==(A::Type, B::Type)
    # A `where` can leave one choice, as in `Tuple{T,T} where T<:Int`.
    type_is_concrete(A) && !(B isa UnionAll) && return A === B
    return A <: B && B <: A
end
!=(a, b) = !(a == b)
!==(a, b) = a === b ? false : true
<(a, b) = a isa Missing || b isa Missing ? missing : isless(a, b)
>(a, b) = b < a
<=(a, b) = (a < b) | (a == b)
>=(a, b) = b <= a
(>:)(A, B) = B <: A

∉(x, items) = !in(x, items)
∋(items, x) = in(x, items)
∌(items, x) = !in(x, items)

"Equality as hashing sees it: NaN equals itself, the two zeros differ, and the answer is always a Bool."
isequal(a, b) = a isa Missing || b isa Missing ? a === b : (a == b)::Bool

"-1, 0 or 1 as `a` sorts before, with or after `b`."
cmp(a, b) = isless(a, b) ? -1 : isless(b, a) ? 1 : 0

"Whether `x` has no place in the order of `<`."
isunordered(x) = x isa Missing || (x isa AbstractFloat && isnan(x))

"The reverse of `isless`, but that unordered values still come last."
isgreater(a, b) = isunordered(a) || isunordered(b) ? isless(a, b) : isless(b, a)

"The least of the arguments."
min(a, b) = a isa Missing || b isa Missing ? missing : select(isless(b, a), b, a)
min(a, b, c) = min(min(a, b), c)
min(a, b, c, rest...) = fold_tuple(min, min(min(a, b), c), rest)

"The greatest of the arguments."
max(a, b) = a isa Missing || b isa Missing ? missing : select(isless(b, a), a, b)
max(a, b, c) = max(max(a, b), c)
max(a, b, c, rest...) = fold_tuple(max, max(max(a, b), c), rest)

"The two arguments, the lesser first."
minmax(a, b) = isless(b, a) ? (b, a) : (a, b)

+(a, b, c) = (a + b) + c
+(a, b, c, rest...) = fold_tuple(+, (a + b) + c, rest)
*(a, b, c) = (a * b) * c
*(a, b, c, rest...) = fold_tuple(*, (a * b) * c, rest)
(&)(a, b, c, rest...) = fold_tuple(&, (a & b) & c, rest)
|(a, b, c, rest...) = fold_tuple(|, (a | b) | c, rest)
xor(a, b, c, rest...) = fold_tuple(xor, xor(xor(a, b), c), rest)
nand(operands...) = ~((&)(operands...))
nor(operands...) = ~((|)(operands...))
\(a, b) = adjoint(adjoint(b) / adjoint(a))

"`a` if the condition holds, else `b`. Both are evaluated."
ifelse(condition::Bool, a, b) = select(condition, a, b)

"`===` on two immutable structs or tuples of one kind."
function egal_fields(a, b)
    (a isa Tuple ? nfields(a) === nfields(b) : typeof(a) === typeof(b)) || return false
    egal_from(a, b, Val(nfields(a)))
end

egal_floats(a, b) = typeof(a) === typeof(b) && eq_int(float_bits(a), float_bits(b))

egal_from(a, b, ::Val{0}) = true

function egal_from(a, b, ::Val{n}) where {n}
    is_same = isdefined(a, n) ? isdefined(b, n) && getfield(a, n) === getfield(b, n) : !isdefined(b, n)
    is_same && egal_from(a, b, Val(n - 1))
end
