assert strings::slice("héllo", 1, 3) == "él" && strings::slice("ab", 2, 2) == ""
assert strings::find("banana", "an") == 1 && strings::find("banana", 'a', 2) == 3
assert strings::find("banana", "x") == nothing && strings::contains("banana", "nan")
assert strings::starts_with("banana", "ban") && !strings::starts_with("b", "ban")
assert strings::ends_with("banana", "na") && !strings::ends_with("a", "na")
assert strings::split("  two\twords\n") == ["two", "words"] && strings::split(" ") == []
assert strings::split("a,,b,", ',') == ["a", "", "b", ""] && strings::split("a--b", "--") == ["a", "b"]
assert strings::join([1, "b", 2.5], ", ") == "1, b, 2.5" && strings::join([], '-') == ""
assert strings::replace("banana", "an", 'o') == "booa" && strings::strip(" \ta b\r\n") == "a b"
assert strings::repeat("ab", 3) == "ababab" && strings::repeat("", 2) == "" && strings::reverse("abé") == "éba"
assert strings::pad_left(42, 4) == "  42" && strings::pad_right("long", 2) == "long"
assert strings::uppercase("az{é") == "AZ{é" && strings::lowercase("AZ[") == "az["
assert strings::is_space('\n') && !strings::is_space('_') && strings::is_digit('9') && !strings::is_digit('a')

assert strings::parse_int(" +42 ") == 42 && strings::parse_int("-9223372036854775808") == -9223372036854775808
not_integers = ["", "-", "1.0", "1 2", "9223372036854775808", "-9223372036854775809", "99999999999999999999"]
for i = 0:(array_length(not_integers) - 1)
    assert strings::try_parse_int(not_integers[i]) == nothing
end

floats = [0.1, -0.0, 1.0e23, 0.30000000000000004, 1.7976931348623157e308, 2.2250738585072014e-308, 5.0e-324,
    123456.789, div(-1.0, 0.0), div(0.0, 0.0)]
for i = 0:(array_length(floats) - 1)
    assert string(strings::parse_float(string(floats[i]))) == string(floats[i])
end
assert strings::parse_float("9007199254740993") == 9007199254740992.0
assert strings::parse_float("9007199254740993.000000000000000000001") == 9007199254740994.0
assert strings::parse_float(".5E+1") == 5.0 && strings::parse_float("1e-999") == 0.0
assert string(strings::parse_float("1e99999999999999999999")) == "Inf"
not_floats = ["", ".", "e5", "1e", "1.2.3", "--1", "1e1.5"]
for i = 0:(array_length(not_floats) - 1)
    assert strings::try_parse_float(not_floats[i]) == nothing
end
#! strings::parse_int("12a") => "12a" is not an Int64
#! strings::parse_float("one") => "one" is not a number
#! strings::slice("abc", 2, 9) => no range from 2 to 9
#! strings::split("abc", "") => not empty
