# Single tests of `Test`. A test's own code only computes a `Verdict`, whose type is the same for all, so
# what judges and reports it is compiled once. A `site` is the test's place and its text.

abstract type Result end

"What a test that passed gives. After `@test_throws`, `value` is the exception."
struct Pass <: Result
    test_type::Symbol
    value
    message_only::Bool
end

struct Fail <: Result end
struct Error <: Result end

struct Broken <: Result
    test_type::Symbol
    site::String
end

function show(io::IO, result::Pass)
    print(io, heading_for(io, "Test Passed", PASSES))
    if result.message_only
        print(io, "\n     Message: ", result.value)
    elseif result.test_type === :test_throws
        print(io, "\n      Thrown: ", type_string(typeof(result.value)))
    end
end

function show(io::IO, result::Broken)
    _, expression = split(result.site, "\n  Expression: "; limit = 2)
    print(io, heading_for(io, "Test Broken", BROKEN), "\n  ", result.test_type === :skipped ? "Skipped: " : "Expression: ", expression)
end

heading_for(io::IO, text::String, column::Int) = get(io, :color, false) === true ? tinted(emboldened(text), column) : text

"How the condition of a test came out, and what a report adds to the test's text."
struct Verdict
    outcome::Symbol
    detail::String
end

verdict_of(holds::Bool) = Verdict(holds ? :holds : :fails, "")
@noinline verdict_of(@nospecialize(value)) = Verdict(:not_boolean, "\n       Value: of type " * type_string(typeof(value)))

@noinline function verdict_of_comparison(spelling::String, compare, left, right)
    holds = compare(left, right)
    return holds === false ? failed_comparison(operand_text(left), spelling, operand_text(right)) : verdict_of(holds)
end

@noinline function failed_comparison(left::String, spelling::String, right::String)
    return evaluated_as(left * " " * spelling * " " * right)
end

"`@test !(left op right)`."
@noinline function verdict_of_negated_comparison(spelling::String, compare, left, right)
    holds = !compare(left, right)
    holds === false || return verdict_of(holds)
    return evaluated_as("!(" * operand_text(left) * " " * spelling * " " * operand_text(right) * ")")
end

"A call of one of the functions whose arguments a report shows, such as `isempty`. `opening` is its text up to them."
@noinline function verdict_of_call(opening::String, is_negated::Bool, f, args...)
    holds = is_negated ? !f(args...) : f(args...)
    holds === false || return verdict_of(holds)
    return evaluated_as(opening * join(map(operand_text, args), ", ") * (is_negated ? "))" : ")"))
end

operand_text(x) = x isa Symbol ? string(x) : repr(x)
evaluated_as(text::String) = Verdict(:fails, "\n   Evaluated: " * text)

"For the exception that is being handled. `showerror` would cost every file of tests the code for all exceptions."
@noinline function verdict_of_exception()
    e = caught()
    text = "\n  " * type_string(typeof(e))
    if isdefined(e, :msg)
        message = getfield(e, :msg)
        message isa String && (text = text * ": " * message)
    end
    return Verdict(:threw, text)
end

@noinline function record_test(site::String, verdict::Verdict, broken::Bool)
    outcome = verdict.outcome
    if outcome === :not_boolean
        return record_error(site, "Expression evaluated to non-Boolean", verdict.detail)
    elseif broken
        return outcome === :holds ? record_error(site, "Unexpected Pass", "") : record_broken(:test, site)
    elseif outcome === :holds
        return record_pass(:test, true, false)
    elseif outcome === :fails
        return record_failure(site, verdict.detail)
    end
    return record_error(site, "Test threw exception", verdict.detail)
end

record_skipped(site::String) = record_broken(:skipped, site)

"`@test_throws`. `thrown` is a `NoException` if nothing was."
@noinline function record_throw(site::String, @nospecialize(thrown), expected)
    if thrown isa NoException
        return record_wrong_throw(site, repr(expected), "\n  No exception thrown")
    elseif expected isa Union{Type,Exception}
        is_expected_exception(thrown, expected) && return record_pass(:test_throws, thrown, false)
        return record_wrong_throw(site, repr(expected), "\n      Thrown: " * type_string(typeof(thrown)))
    end
    message = message_of(thrown)
    is_expected_message(message, expected) && return record_pass(:test_throws, repr(message), true)
    return record_wrong_throw(site, repr(expected), "\n     Message: " * repr(message))
end

@noinline record_wrong_throw(site::String, expected::String, found::String) = record_failure(site, "\n    Expected: " * expected * found)
@noinline message_of(@nospecialize(thrown)) = sprint(showerror, thrown)

is_expected_exception(@nospecialize(thrown), ::Type{E}) where {E} = thrown isa E

function is_expected_exception(@nospecialize(thrown), expected::E) where {E<:Exception}
    thrown isa E || return false
    return all(field -> isequal(getfield(thrown, field), getfield(expected, field)), 1:nfields(expected))
end

is_expected_message(message::String, expected::Union{AbstractString,Regex}) = occursin(expected, message)
is_expected_message(message::String, expected::Function) = expected(message)
is_expected_message(message::String, expected::Union{AbstractArray,Tuple}) = all(part -> is_expected_message(message, part), expected)

"`@test_nowarn`."
function record_silence(site::String, work)
    return record_warning(site, written -> (print(stderr, written); isempty(written)), work)
end

"`@test_warn`."
function record_warning(site::String, expected, work)
    mktemp() do path, file
        value = redirect_stderr(work, file)
        close(file)
        record_test(site, verdict_of(is_expected_message(read(path, String), expected)), false)
        return value
    end
end

function record_pass(test_type::Symbol, @nospecialize(value), message_only::Bool)
    count_result(PASSES)
    return Pass(test_type, value, message_only)
end

function record_broken(test_type::Symbol, site::String)
    count_result(BROKEN)
    return Broken(test_type, site)
end

@noinline function record_failure(site::String, detail::String)
    report_result(FAILURES, "Test Failed", site * detail)
    return Fail()
end

@noinline function record_error(site::String, cause::String, detail::String)
    place = findfirst('\n', site)
    text = place === nothing ? site * "\n  " * cause : site[1:place] * "  " * cause * site[place:end]
    report_result(ERRORS, "Error During Test", text * detail)
    return Error()
end

@noinline function record_stray_exception(place::String)
    record_error(place, "Got exception outside of a @test", verdict_of_exception().detail)
    return nothing
end

"`@inferred`: `f`, made to throw if the type of its result, unless that is `allowed`, cannot be told from its arguments'."
function checking_inference(f, ::Type{Allowed}) where {Allowed}
    return function (args...; keywords...)
        result = f(args...; keywords...)
        T = Typeof(result)
        T <: Allowed && return result
        Inferred = estimated_type((xs...) -> f(xs...; keywords...), map(Typeof, args)...)
        Inferred !== nothing && T <: Inferred <: Union{T,Allowed} && return result
        Inferred isa Union && nfields(union_members(Inferred)) == 2 && has_own_method(f, args...) ||
            unsupported("`@inferred` of a call whose type Julia may infer otherwise")
        error("return type $T does not match inferred return type $Inferred")
    end
end
