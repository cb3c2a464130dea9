# Functions that make or combine other functions.

"Its argument."
identity(x) = x

|>(x, f) = f(x)

invokelatest(f, args...; keywords...) = f(args...; keywords...)

"`Fix1(f, x)` is the function `y -> f(x, y)`."
struct Fix1{F,T} <: Function
    f::F
    x::T
    Fix1(f, x) = new{exact_type(f),exact_type(x)}(f, x)
end

"`Fix2(f, x)` is the function `y -> f(y, x)`."
struct Fix2{F,T} <: Function
    f::F
    x::T
    Fix2(f, x) = new{exact_type(f),exact_type(x)}(f, x)
end

(fixed::Fix1)(y) = getfield(fixed, :f)(getfield(fixed, :x), y)
(fixed::Fix1)(rest...; keywords...) = fixed.f(fixed.x, rest...; keywords...)
(fixed::Fix2)(y) = getfield(fixed, :f)(y, getfield(fixed, :x))
(fixed::Fix2)(y, rest...; keywords...) = fixed.f(y, fixed.x, rest...; keywords...)

==(x) = Fix2(==, x)
!=(x) = Fix2(!=, x)
<(x) = Fix2(<, x)
<=(x) = Fix2(<=, x)
>(x) = Fix2(>, x)
>=(x) = Fix2(>=, x)
isequal(x) = Fix2(isequal, x)
in(items) = Fix2(in, items)
∉(items) = Fix2(∉, items)
∋(x) = Fix2(∋, x)
∌(x) = Fix2(∌, x)

"`outer ∘ inner`: the function that calls `inner`, and then `outer` on its result."
struct ComposedFunction{O,I} <: Function
    outer::O
    inner::I
    ComposedFunction(outer, inner) = new{exact_type(outer),exact_type(inner)}(outer, inner)
end

(f::ComposedFunction)(args...; keywords...) = f.outer(f.inner(args...; keywords...))

∘(f) = f
∘(f, g) = ComposedFunction(f, g)
∘(f, g, rest...) = fold_tuple(∘, f ∘ g, rest)

!(f::Function) = ComposedFunction(!, f)
!(f::ComposedFunction{typeof(!)}) = f.inner

"`Returns(value)` is a function that ignores its arguments and gives `value`."
struct Returns{V} <: Function
    value::V
    Returns(value) = new{exact_type(value)}(value)
end

(f::Returns)(args...; keywords...) = f.value

struct Splat{F} <: Function
    f::F
    Splat(f) = new{exact_type(f)}(f)
end

(s::Splat)(args) = s.f(args...)

"The function `args -> f(args...)`."
splat(f) = Splat(f)
