# `break` is outside any loop
never_called() = break
