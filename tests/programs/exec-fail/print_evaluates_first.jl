# ErrorException: late
println("early", error("late"))
