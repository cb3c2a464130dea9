# Writes signatures.txt: the calls that Julia has a method for, among the functions and types of this library.
# When the library has no method for a call, that list tells a gap of ours from a true MethodError.
#
# Each line has a name, a tab, and what follows the name in a definition. A constructor has the type first.
#
# Run it with Julia 1.12 after adding a function or a type to the library:
#
#     julia --startup-file=no stdlib/julia/tools/signatures.jl
#
# A signature may accept more than Julia's does, but never less: at worst, a MethodError is reported as a gap.

# Each type would otherwise get its own compiled copy of each function here.
@nospecialize

using Base64, Dates, DelimitedFiles, LinearAlgebra, Logging, Printf, Random, SHA, Statistics, Test

const LIBRARY = dirname(@__DIR__)
const MODULES = (Base, Core, Iterators, Broadcast, Base.Order, LinearAlgebra, Random, Statistics, Dates, DelimitedFiles, Printf, Test, Base64, Logging, SHA)
const BUILT_IN_TYPES = ["Any", "Type", "DataType", "UnionAll", "Function", "Module", "Nothing", "Symbol", "NamedTuple"]

# Other concrete types may take other parameters here than in Julia, so theirs are left out.
const SAME_PARAMETERS = (Array, Complex, Dict, NamedTuple, Pair, Rational, Set, UnitRange, Val)

"The names of the library's functions, and of its types, each with how many parameters it has."
function library_names()
    functions = Set{String}()
    types = Dict(name => name == "Type" ? 1 : name == "NamedTuple" ? 2 : 0 for name in BUILT_IN_TYPES)
    for file in filter(endswith(".jl"), readdir(LIBRARY; join = true))
        for definition in Meta.parseall(read(file, String)).args
            record!(functions, types, definition)
        end
    end
    functions, types
end

function record!(functions, types, definition)
    definition isa Expr || return
    if definition.head in (:macrocall, :const)
        record!(functions, types, last(definition.args))
    elseif definition.head in (:struct, :abstract, :primitive)
        header = definition.args[definition.head == :struct ? 2 : 1]
        header = Meta.isexpr(header, :<:) ? header.args[1] : header
        name, parameters... = Meta.isexpr(header, :curly) ? header.args : [header]
        types[string(name)] = length(parameters)
    elseif definition.head in (:function, :(=))
        callee = definition.args[1]
        while Meta.isexpr(callee, (:where, :(::)))
            callee = callee.args[1]
        end
        callee = Meta.isexpr(callee, :call) ? callee.args[1] : callee
        (callee isa Symbol || Meta.isexpr(callee, :.)) && push!(functions, string(callee))
    end
end

"Every value that the name has in one of Julia's modules."
function julia_values(name)
    qualified = match(r"^(\w+)\.(\w+!?)$", name)
    modules = qualified === nothing ? MODULES : filter(m -> string(nameof(m)) == qualified[1], MODULES)
    symbol = Symbol(qualified === nothing ? name : qualified[2])
    values = Any[]
    for m in modules
        isdefined(m, symbol) && !in_identically(getglobal(m, symbol), values) && push!(values, getglobal(m, symbol))
    end
    values
end

function in_identically(value, values)
    for known in values
        known === value && return true
    end
    false
end

const FUNCTION_NAMES, TYPE_PARAMETERS = library_names()

"The library's name for each of Julia's types that it has, by `TypeName`."
const OUR_NAMES = Dict{Core.TypeName,String}()
for name in sort!(collect(keys(TYPE_PARAMETERS))), value in julia_values(name)
    type = Base.unwrap_unionall(value)
    type isa DataType && get!(OUR_NAMES, type.name, name)
end

"Each function of Julia's that the library has, under each of its names."
const FUNCTIONS = Vector{Any}[]
for name in sort!(collect(FUNCTION_NAMES)), value in julia_values(name)
    value isa Function && !(value isa Core.Builtin) && push!(FUNCTIONS, Any[name, value])
end

"The type variables that one signature has named so far."
const Variables = IdDict{TypeVar,String}

# Each `spell` gives a type in the library's terms, or `nothing` if no value here can have it.
spell(::Core.TypeofBottom, ::Variables) = nothing
spell(variable::TypeVar, names::Variables) = get(names, variable, nothing)
spell(value, ::Variables) = value isa Union{Int,Symbol,Bool,Tuple{Vararg{Symbol}}} ? repr(value) : "<:Any"

function spell_each(how, types, names)
    spelled = Union{Nothing,String}[]
    for type in types
        push!(spelled, how(type, names))
    end
    spelled
end

function spell(type::Union, names::Variables)
    members = unique(filter(!isnothing, spell_each(spell, Base.uniontypes(type), names)))
    isempty(members) ? nothing : length(members) == 1 ? members[1] : "Union{$(join(members, ','))}"
end

function spell(type::UnionAll, names::Variables)
    inner = Base.unwrap_unionall(type)
    inner isa DataType && type === inner.name.wrapper && haskey(OUR_NAMES, inner.name) && return OUR_NAMES[inner.name]
    quantified = quantify(type, names)
    quantified === nothing && return nothing
    body, variables = quantified
    isempty(variables) ? body : "($body where {$(join(variables, ','))})"
end

function spell(rest::Core.TypeofVararg, names::Variables)
    element = isdefined(rest, :T) ? something(spell(rest.T, names), "Union{}") : "Any"
    isdefined(rest, :N) && rest.N isa TypeVar ? "Vararg{$element,$(spell(rest.N, names))}" : "Vararg{$element}"
end

function spell(type::DataType, names::Variables)
    type.name === Tuple.name && return applied("Tuple", type.parameters, names)
    if type <: Function && Base.issingletontype(type)
        for (name, value) in FUNCTIONS
            value === type.instance && return "typeof($(callable(name)))"
        end
        return nothing
    end
    name = get(OUR_NAMES, type.name, nothing)
    if name === nothing
        return has_subtypes_here(type.name) ? spell(supertype(type), names) : nothing
    end
    is_alike = isabstracttype(type) || type.name.wrapper in SAME_PARAMETERS
    keeps_parameters = is_alike && 0 < length(type.parameters) == TYPE_PARAMETERS[name]
    keeps_parameters ? applied(name, type.parameters, names) : name
end

has_subtypes_here(name::Core.TypeName) = any(known -> known.wrapper <: name.wrapper, keys(OUR_NAMES))

function applied(name, parameters, names)
    spelled = spell_each(name == "Tuple" ? spell : invariant, parameters, names)
    any(isnothing, spelled) ? nothing : "$name{$(join(spelled, ','))}"
end

"A parameter that may have been widened becomes a bound."
function invariant(parameter, names)
    parameter === Union{} && return "Union{}"
    spelled = spell(parameter, names)
    is_exact = !(parameter isa Type) || (parameter isa DataType && isempty(parameter.parameters) && spelled == get(OUR_NAMES, parameter.name, ""))
    spelled === nothing || is_exact ? spelled : "<:$spelled"
end

"The body of a type, and those of its `where` variables that the body still mentions."
function quantify(type, names)
    declarations = Pair{String,String}[]
    while type isa UnionAll
        upper = spell(type.var.ub, names)
        lower = spell(type.var.lb, names)
        if upper !== nothing
            name = get!(names, type.var, "T$(length(names) + 1)")
            declaration = lower !== nothing ? "$lower<:$name<:$upper" : upper == "Any" ? name : "$name<:$upper"
            push!(declarations, name => declaration)
        end
        type = type.body
    end
    body = spell(type, names)
    body === nothing && return nothing
    variables = String[]
    for (name, declaration) in reverse(declarations)
        is_used = any(contains(Regex("\\b$name\\b")), [body; variables])
        is_used && pushfirst!(variables, declaration)
    end
    body, variables
end

callable(name) = Base.isoperator(name) ? "($name)" : name

"A tuple type as the parameters of a method, or `nothing` if no call here can match it."
function parameter_list(signature)
    names = Variables()
    quantified = quantify(signature, names)
    quantified === nothing && return nothing
    parameters = "::" .* spell_each(spell, Base.unwrap_unionall(signature).parameters, names)
    variables = quantified[2]
    "($(join(parameters, ',')))" * (isempty(variables) ? "" : " where {$(join(variables, ','))}")
end

"The signatures, without those that another covers."
function widest(signatures)
    kept = Vector{Any}[]
    for signature in signatures
        entry = Any[signature, parameter_list(signature)]
        (entry[2] === nothing || any(known -> entry[1] <: known[1], kept)) && continue
        push!(filter!(known -> !(known[1] <: entry[1]), kept), entry)
    end
    sort!(unique(String[entry[2] for entry in kept]))
end

"The tuple of a method's argument types, without its callee."
function arguments(method)
    parameters = Base.unwrap_unionall(method.sig).parameters
    Base.rewrap_unionall(Tuple{parameters[2:end]...}, method.sig)
end

"The library's name for the type that a constructor is filed under; `Type` if it serves several."
function constructed(method)
    callee = Base.unwrap_unionall(Base.unwrap_unionall(method.sig).parameters[1])
    type = Base.isType(callee) ? Base.unwrap_unionall(callee.parameters[1]) : nothing
    type isa DataType ? get(OUR_NAMES, type.name, "Type") : "Type"
end

function main()
    table = Dict{String,Vector{Any}}()
    for (name, value) in FUNCTIONS, method in methods(value)
        push!(get!(table, name, []), arguments(method))
    end
    for found in Base._methods_by_ftype(Tuple{Type,Vararg{Any}}, -1, Base.get_world_counter())
        push!(get!(table, "(::$(constructed(found.method)))", []), found.method.sig)
    end
    open(joinpath(LIBRARY, "signatures.txt"), "w") do file
        println(file, "# Written by tools/signatures.jl.")
        for name in sort!(collect(keys(table))), signature in widest(table[name])
            println(file, name, '\t', signature)
        end
    end
end

main()
