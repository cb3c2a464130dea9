# UndefVarError: `x` not defined
x = 1
function f() x += 1 end
f()
