# UndefVarError: `g` not defined
function f() g end
g = f()
