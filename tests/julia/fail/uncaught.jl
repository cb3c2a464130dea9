# ArgumentError: negative
function check(n)
    try
        n < 0 && throw(ArgumentError("negative"))
    finally
        println("checked ", n)
    end
end
check(1)
check(-1)
