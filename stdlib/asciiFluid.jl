# A particle fluid, animated in the terminal.
#
# Smoothed-particle hydrodynamics: a particle's density is a weighted count of its neighbours, and
# neighbours push each other apart where the density is above that at rest. A character is one unit wide
# and two high.

WIDTH = 78
HEIGHT = 22

_COLUMNS = 18
_ROWS = 20
_REACH = 3.0
_REST_DENSITY = 1.5
_STIFFNESS = 0.25
_VISCOSITY = 0.05
_GRAVITY = 0.012
_SHADES = " .:o0@"

mutable struct _Particle
    x::Float64
    y::Float64
    vx::Float64
    vy::Float64
    density::Float64
end

_particles = newarray(_COLUMNS * _ROWS, _Particle(0, 0, 0, 0, 0))
initiate()

"""Puts the fluid at rest, in a column against the left wall."""
function initiate()
    for i = 0:(array_length(_particles) - 1)
        row = div(i, _COLUMNS)
        x = 0.5 + 1.5 * (i % _COLUMNS) + 0.7 * (row % 2)
        _particles[i] = _Particle(x, 2 * HEIGHT - 1 - 1.6 * row, 0, 0, 0)
    end
end

"""Animates the fluid for about eight seconds."""
function simulation()
    simulation(240)
end

"""Animates the fluid for `frames` frames, at about 30 a second."""
function simulation(frames::Int64)
    print("\e[2J")
    for frame = 1:frames
        print("\e[H", picture())
        advance()
        advance()
        delay(0.03)
    end
end

"""Moves the fluid by one step of time."""
function advance()
    _measure_densities()
    for i = 0:(array_length(_particles) - 1)
        for j = 0:(i - 1)
            _push_apart(_particles[i], _particles[j])
        end
    end
    for i = 0:(array_length(_particles) - 1)
        _move(_particles[i])
    end
end

"""The fluid as `HEIGHT` lines of `WIDTH` characters."""
function picture()::String
    counts = newarray(HEIGHT * (WIDTH + 1), 0)
    for i = 0:(array_length(_particles) - 1)
        row = min(int(0.5 * _particles[i].y), HEIGHT - 1)
        column = min(int(_particles[i].x), WIDTH - 1)
        counts[row * (WIDTH + 1) + column] += 2
        counts[row * (WIDTH + 1) + column + 1] += 1
    end
    text = newarray(array_length(counts), '\n')
    for i = 0:(array_length(text) - 1)
        if i % (WIDTH + 1) != WIDTH
            text[i] = _SHADES[min(counts[i], array_length(_SHADES) - 1)]
        end
    end
    return text
end

# 1 for particles at one place, falling to 0 at the end of their reach.
function _closeness(p::_Particle, q::_Particle)::Float64
    squared = (p.x - q.x)^2 + (p.y - q.y)^2
    return if squared < _REACH^2 1.0 - div(sqrt(squared), _REACH) else 0.0 end
end

function _measure_densities()
    for i = 0:(array_length(_particles) - 1)
        p = _particles[i]
        p.density = 0.0
        for j = 0:(array_length(_particles) - 1)
            p.density += _closeness(p, _particles[j])^2
        end
    end
end

function _push_apart(p::_Particle, q::_Particle)
    closeness = _closeness(p, q)
    closeness > 0.0 || return nothing
    pressure = _STIFFNESS * max(p.density + q.density - 2 * _REST_DENSITY, 0.0)
    push = div(pressure * closeness^2, _REACH * (1.01 - closeness))
    dvx = push * (p.x - q.x) + _VISCOSITY * closeness * (q.vx - p.vx)
    dvy = push * (p.y - q.y) + _VISCOSITY * closeness * (q.vy - p.vy)
    p.vx += dvx
    p.vy += dvy
    q.vx -= dvx
    q.vy -= dvy
    return nothing
end

function _move(p::_Particle)
    p.vy += _GRAVITY
    x = _bounce(p.x + p.vx, float(WIDTH))
    y = _bounce(p.y + p.vy, 2.0 * HEIGHT)
    p.vx = x - p.x
    p.vy = y - p.y
    p.x = x
    p.y = y
end

# A position between 0 and `limit`; one beyond a wall comes back a little way.
function _bounce(position::Float64, limit::Float64)::Float64
    inside = max(0.0, min(position, limit))
    return max(0.0, min(inside - 0.3 * (position - inside), limit))
end
