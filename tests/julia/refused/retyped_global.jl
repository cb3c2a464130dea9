# `limit` already has a value or a type
limit = 1
limit::Int = 2
