# ErrorException: {0} and {type 0}: [1, 2]
error("{0} and {type 0}: ", [1, 2])
