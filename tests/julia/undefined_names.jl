# The message for a name with no value says where it was looked for.
module Inner end

function unset(flag)
    flag && (z = 1)
    return z
end
unbound(::Vector{T}...) where {T} = T

for attempt in (() -> unset(false), () -> unbound(), () -> Inner.absent, () -> absent, () -> throw(UndefVarError(:own)))
    try
        attempt()
    catch e
        println(sprint(showerror, e))
    end
end
