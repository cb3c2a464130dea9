# AssertionError: s == "{0}"
s = "a"
assert s == "{0}"
