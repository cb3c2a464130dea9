# Modules, imports and constructors across them.
module A
export f, S
struct S{T}; x::T; end
f(x) = 1
const c = Ref(0)
module B
import ..A
import ..A: f
using ..A: S
f(::S) = 2
A.f(::Int) = 3
(::Type{S})() = S(0)
A.S{T}() where T = S{T}(1)
end
end
using .A
println(f(""), f(S(1)), f(1), S(), S{Float64}(), A.B.f === f)
A.c[] += 1; println(A.c[])
import .A as Q; import Base.show; import Base: + as plus
println(Q.f(1), plus(1, 2))
baremodule Z; x = 1; end; println(Z.x)
struct W; x; W(x) = x > 0 ? new(x) : W(-x); end; println(W(-1))
struct V{T<:Real,A<:AbstractVector{T}}; a::A; end; println(V([1]))
mutable struct L; next::Union{L,Nothing}; L() = (l = new(); l.next = nothing; l); end; println(L())
struct C; f; C() = (g = () -> new(1); g()); end; println(C())
abstract type Ab end; (a::Ab)() = 5; struct Co <: Ab end; println(Co()())
(::Type{T})(s::String) where {T<:Ab} = T(); println(Co(""))
struct E; x::Int; end; E(x::Int, y) = E(x + y); E(x) = E(length(x)); println(E(1, 2), E("abc"))
Base.getproperty(e::E, s::Symbol) = s === :y ? 9 : getfield(e, s); println(E(1).y, getproperty.([E(1)], :x))
