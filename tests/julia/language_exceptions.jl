# Each way out of a `try`, and errors that a program can catch.
function a()
    for i in 1:3
        try
            error("e$i")
        catch e
            i == 1 && continue
            try
                i == 2 && throw(i)
                return e.msg
            catch
                print("inner ")
            finally
                print("f$i ")
            end
        end
    end
end
println(a())
function b()
    x = try
        1
    finally
        x = 2
        print(x)
    end
    x
end
println(b())
function c()
    try
        try error("first") catch; @goto out; end
    catch
    end
    @label out
    "left"
end
println(c())
function d()
    i = 0
    while true
        try
            i += 1
            i < 3 && error()
            break
        catch
            continue
        finally
            print(i)
        end
    end
    i
end
println(d())
function e()
    try
        error("outer")
    catch
        try
            error("inner")
        catch
        finally
            print("x")
        end
        try rethrow() catch err; err.msg end
    end
end
println(e())
r = try parse(Int, "z") catch; -1 end
println(r)
println(try undefined_local catch err; typeof(err) end)
println(try length(nothing) catch err; typeof(err) end, try convert(Int, "s") catch err; typeof(err) end)
println(try nothing + 1 catch err; typeof(err) end, try Int("3") catch err; typeof(err) end, try 1 < "a" catch err; typeof(err) end)
