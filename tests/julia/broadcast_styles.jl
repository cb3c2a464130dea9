# Arrays of the program's that keep their type through a broadcast.

struct Labelled{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
    label::String
end
Base.size(a::Labelled) = size(a.data)
Base.getindex(a::Labelled{T,N}, at::Vararg{Int,N}) where {T,N} = a.data[at...]
Base.setindex!(a::Labelled{T,N}, x, at::Vararg{Int,N}) where {T,N} = a.data[at...] = x
Base.BroadcastStyle(::Type{<:Labelled}) = Broadcast.ArrayStyle{Labelled}()

labels(bc::Broadcast.Broadcasted) = join(map(labels, bc.args))
labels(a::Labelled) = a.label
labels(_) = ""
Base.similar(bc::Broadcast.Broadcasted{Broadcast.ArrayStyle{Labelled}}, ::Type{T}) where {T} =
    Labelled(similar(Array{T}, axes(bc)), labels(bc))

a = Labelled([1 2; 3 4], "a")
b = Labelled([10, 20], "b")
for result in (a .+ 0.5, [1, 2] .* a .- b, isodd.(a), a + a)
    println(typeof(result), " ", result, " ", result.label)
end
a .= b .+ 1
println(a)

struct RankStyle{N} <: Broadcast.AbstractArrayStyle{N} end
RankStyle{M}(::Val{N}) where {M,N} = RankStyle{N}()
struct Ones <: AbstractVector{Int} end
Base.size(::Ones) = (2,)
Base.getindex(::Ones, i::Int) = 1
Base.BroadcastStyle(::Type{Ones}) = RankStyle{1}()
Base.copy(bc::Broadcast.Broadcasted{RankStyle{N}}) where {N} = "$(bc.f) in $N dimensions"
println(Ones() .+ 1, ", ", Ones() .* [1 2])
println(sum(Broadcast.instantiate(Broadcast.broadcasted(*, [1, 2], [3 4]))))
