# Throwing and catching, and the end of a program. Every program reaches this file, so it prints without `show`.

struct NoException end

"An exception that is being thrown or handled, and the one that was being handled when it was thrown."
mutable struct Thrown
    value
    earlier::Union{Nothing,Thrown}
end

const THROWN = new(RefValue{Union{Nothing,Thrown}}, nothing)

record_exception(@nospecialize(e)) = setfield!(THROWN, :x, new(Thrown, e, getfield(THROWN, :x)))

"Throws `e`, which may be any value."
@noinline function throw(@nospecialize(e))
    record_exception(e)
    throw_latest()
end

@noinline function throw_latest()
    runtime(:unwind)
    report_text("ERROR: ")
    report_exception(caught())
    abort_program()
end

enter_try() = getfield(THROWN, :x)
leave_catch(@nospecialize(mark)) = (setfield!(THROWN, :x, mark); nothing)

function caught()
    latest = getfield(THROWN, :x)
    latest === nothing ? runtime(:abort) : getfield(latest, :value)
end

"Throws again the exception that is being handled, or `e` in its place."
rethrow() = getfield(THROWN, :x) === nothing ? error("rethrow() not allowed outside a catch block") : throw_latest()

function rethrow(@nospecialize(e))
    latest = getfield(THROWN, :x)
    latest === nothing && error("rethrow(exc) not allowed outside a catch block")
    leave_catch(getfield(latest, :earlier))
    throw(e)
end

"The exceptions that are being handled, the first one thrown first."
function current_exceptions(; backtrace::Bool = true)
    stack = @NamedTuple{exception::Any, backtrace::Backtrace}[]
    thrown = getfield(THROWN, :x)
    while thrown !== nothing
        pushfirst!(stack, new(eltype(stack), thrown.value, Backtrace()))
        thrown = thrown.earlier
    end
    stack
end

"No stack is recorded, so a program can only pass this on."
struct Backtrace <: AbstractArray{Nothing,1} end

size(::Backtrace) = unsupported("looking into a back trace")
show_known(io::IO, ::Backtrace, ::Type) = print_unknown(io, "")
backtrace() = Backtrace()
catch_backtrace() = Backtrace()

@noinline function stop_unsupported(text)
    report_text("ERROR: pjuliac does not support ")
    report_text(text)
    abort_program()
end

function abort_program()
    report_text("\n")
    run_exit_hooks(1)
    runtime(:abort)
end

function report_text(text::String)
    bytes = getfield(text, :bytes)
    runtime(:write_standard, 2, bytes, 0, buffer_length(bytes))
end

# Writes the exception's name, and as much of its contents as is text already.
function report_exception(e)
    has_own_method(showerror, stderr, e) && return showerror(stderr, e)
    e isa ErrorException && return report_detail("", getfield(e, :msg))
    e isa Union{String,Int} && return report_detail("", e)
    report_text(type_string(typeof(e)))
    if e isa MethodError
        report_detail(": ", getfield(e, :args))
    elseif e isa TypeError
        report_detail(": expected ", getfield(e, :expected))
        report_detail(", got a value of type ", getfield(e, :got))
    elseif e isa Union{UndefVarError,UndefKeywordError}
        report_detail(": no value for ", getfield(e, :var))
    elseif e isa FieldError
        report_detail(": no field ", getfield(e, :field))
    elseif e isa KeyError
        report_detail(": no key ", getfield(e, :key))
    elseif e isa BoundsError
        isdefined(e, :i) && report_index(getfield(e, :i))
    elseif e isa InexactError
        args = getfield(e, :args)
        args isa Union{Tuple{Type,Any},Tuple{Type,Any,Any}} && report_detail(": the type has no value ", getfield(args, 2))
    elseif e isa DomainError
        report_detail(" with ", getfield(e, :val))
        report_detail(": ", getfield(e, :msg))
    elseif e isa DivideError
        report_text(": integer division error")
    elseif isdefined(e, :msg)
        report_detail(": ", getfield(e, :msg))
    end
    nothing
end

function report_index(@nospecialize(index))
    i = index isa Tuple{Int} ? getfield(index, 1) : index
    report_detail(": at index ", i)
    i === 0 && report_text("\nhint: indices start at 1 in Julia; if this is Petit Julia, start it with `# lang: petit`")
    nothing
end

function report_detail(label::String, @nospecialize(detail))
    if detail isa String
        report_text(label)
        report_text(detail)
    elseif detail isa RoughMessage
        report_detail(label, getfield(detail, :text))
    elseif detail isa LazyString
        report_detail(label, String(detail))
    elseif detail isa Union{Int,Float64}
        report_text(label)
        digits = buffer_new(UInt8, 40)
        count = detail isa Int ? runtime(:format_int, detail, digits, 0) : runtime(:format_float, detail, digits, 0)
        runtime(:write_standard, 2, digits, 0, count)
    elseif detail isa Tuple{Int,Int}
        report_detail(label, getfield(detail, 1))
        report_detail(", ", getfield(detail, 2))
    elseif detail isa Symbol
        report_text(label)
        # In the open world, the table grows after this is compiled.
        is_open_world() ? report_text(String(detail)) : report_name(symbol_table(), symbol_id(detail))
    end
    nothing
end

# A name that was made while the program ran lies past the table, and is left out.
function report_name(table, at::Int)
    while lt_int(at, buffer_length(table)) && lt_int(0x00, buffer_get(table, at))
        runtime(:write_standard, 2, table, at, 1)
        at = add_int(at, 1)
    end
end
