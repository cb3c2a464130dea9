# Writes the table of the names in Julia's modules: julia exports.jl > ../exports.txt

using Base64, Dates, DelimitedFiles, InteractiveUtils, LinearAlgebra, Logging, Printf, Random, SHA, Statistics, Test, Unicode

const MODULES = [
    Base, Core, Base.Broadcast, Base.Checked, Base.Filesystem, Base.GC, Base.Iterators, Base.Libc,
    Base.Math, Base.MathConstants, Base.Meta, Base.Order, Base.Rounding, Base.Sort, Base.Sys,
    Base.Threads, Base.Unicode, Base64, Dates, DelimitedFiles, InteractiveUtils, LinearAlgebra, Logging, Printf,
    Random, SHA, Statistics, Test, Unicode,
]

is_visible_everywhere(name) = Base.isexported(Base, name) || Base.isexported(Core, name)

# Whether each `(module, name)` is exported. The two modules named Unicode count as one.
const TABLE = Dict{Tuple{Symbol,Symbol},Bool}()

for owner in MODULES, name in names(owner; all=true, imported=true, usings=true)
    (isdefined(owner, name) && !any(in("# "), string(name))) || continue
    exported = owner === Base ? is_visible_everywhere(name) : Base.isexported(owner, name)
    # Every module has what Base exports, so the table leaves that out.
    if exported || !is_visible_everywhere(name)
        TABLE[nameof(owner), name] = exported && owner !== Base.Unicode
    end
end

lines = ["$owner $name $(exported ? "export" : "private")" for ((owner, name), exported) in TABLE]
foreach(println, sort!(lines))
