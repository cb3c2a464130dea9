# The checks that statements make, input and output.

# The type of the texts in these files, which exist only while compiling.
primitive type String 64 end

condition(x::Bool) = x
condition(x) = fail_on_types(:TypeError, "non-boolean ({type 0}) used in boolean context", x)

loop_bound(x::Int64) = x
loop_bound(x) = fail_on_types(:MethodError, "a bound of a `for` loop must be an Int64, not {type 0}", x)

# A value as a typed field or a declared result takes it.
@constprop converted(x, T, message) = x isa T ? x : fail_on_types(:MethodError, message, x)
@constprop converted(x::Int64, T::Type{Float64}, message) = float(x)

print(x::Int64) = runtime(:print_int, x)
print(x::Float64) = runtime(:print_float, x)
print(x::Char) = runtime(:print_char, x)
print(x::FixedArray{Char}) = runtime(:print_string, x)
print(x) = runtime_on_values(:print_value, x)

# What is printed between these two goes into a new String.
begin_string() = runtime(:begin_string)
finish_string() = runtime_on_values(:finish_string)

input_int() = runtime(:input_int)
input_string() = runtime_on_values(:input_string)
input_eof() = runtime(:input_eof)
delay(seconds::Number) = runtime(:delay, float(seconds))
timestamp() = runtime(:timestamp)
