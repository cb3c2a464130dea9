assert 3.12 < pi::monte_carlo(100000) < 3.16
#! pi::monte_carlo(0) => at least one point
