# Tuples and pairs whose parts are equal but have no order.
attempt(f) = try println(f()) catch failure; println(typeof(failure)) end
attempt(() -> isless((nothing, 1), (nothing, 2)))
attempt(() -> isless((1, nothing), (2, nothing)))
attempt(() -> isless(Tuple([1im, 2]), Tuple([1im, 3])))
attempt(() -> isless(Tuple(fill(1im, 40)), Tuple(fill(1im, 40))))
attempt(() -> (1im, 2) < (1im, 3))
attempt(() -> (1, 1im) < (1, 1im))
attempt(() -> Tuple([missing, 1]) < Tuple([1, missing]))
attempt(() -> isless(1im => 2, 1im => 3))
attempt(() -> isless(1 => 2im, 2 => 2im))
