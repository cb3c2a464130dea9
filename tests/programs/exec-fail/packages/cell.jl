mutable struct Cell x end
