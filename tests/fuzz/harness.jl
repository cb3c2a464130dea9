# Julia, not Petit Julia. Runs main.jl of each folder given, in a module of its own that has the built-ins
# which Julia lacks, and writes its output to julia.out.

module Builtins

export newarray, array_length, int, char, input_int

# Indexed from 0, or from the end, and printed without a type.
mutable struct PetitArray
    items::Vector
end

position(a::PetitArray, i::Int) = i < 0 ? i + length(a.items) + 1 : i + 1
Base.getindex(a::PetitArray, i::Int) = a.items[position(a, i)]
Base.setindex!(a::PetitArray, value, i::Int) = setindex!(a.items, value, position(a, i))
Base.:(==)(a::PetitArray, b::PetitArray) = a.items == b.items
Base.show(io::IO, a::PetitArray) = print(io, '[', join((repr(item; context = io) for item in a.items), ", "), ']')

newarray(n, value) = PetitArray(fill!(Vector{value isa Float64 ? Float64 : Any}(undef, n), value))
array_length(a::PetitArray) = length(a.items)
array_length(text::String) = length(text)
int(x) = x isa Float64 ? trunc(Int, x) : Int(x)
char(x) = Char(x)

const input = String[]
input_int() = parse(Int, popfirst!(input))

end

# Structs then print under their bare name, as they would if they were in Main.
Base.isvisible(name::Symbol, owner::Module, from::Module) = nameof(owner) == :anonymous || isdefined(from, name)

# Julia forgets, when a top-level `try` fails, that the closures made in it exist.
seeing_new_closures(atom) = atom
function seeing_new_closures(code::Expr)
    parts = Any[seeing_new_closures(part) for part in code.args]
    if code.head === :try
        for handler in (3, 4)
            get(parts, handler, false) isa Expr && pushfirst!(parts[handler].args, Expr(Symbol("latestworld-if-toplevel")))
        end
    end
    return Expr(code.head, parts...)
end

for folder in ARGS
    copy!(Builtins.input, split(read(joinpath(folder, "main.in"), String)))
    program = Module()
    Core.eval(program, :(using Main.Builtins))
    open(joinpath(folder, "julia.part"), "w") do output
        redirect_stdout(output) do
            try
                Base.include(seeing_new_closures, program, joinpath(folder, "main.jl"))
            catch failure
                showerror(output, failure)
            end
        end
    end
    mv(joinpath(folder, "julia.part"), joinpath(folder, "julia.out"); force = true)
end
