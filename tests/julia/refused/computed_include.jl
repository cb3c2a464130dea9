# pjuliac does not support `include` other than of a constant path
include(ARGS[1])
