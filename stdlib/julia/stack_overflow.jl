# An overflow of the stack, which the runtime unwinds from with no exception in hand.

"Starts each `catch` and each `finally` that an exception reaches."
function enter_catch()
    runtime(:take_overflow) && record_exception(new(StackOverflowError))
    return nothing
end
