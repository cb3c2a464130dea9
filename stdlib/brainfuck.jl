# A Brainfuck interpreter.

# A program that prints "Hello World!".
helloWorld = "++++++++++[>+++++++>++++++++++>+++++++++++>+++>+++++++++<<<<<-]>++.>+." @
    ">--..+++.>++.>---.<<.+++.------.<-.>>+."

_TAPE_LENGTH = 30000

# The line of input being read, with its line end.
mutable struct _Input
    line::String
    used::Int64
end

"""
Runs the Brainfuck program `source`, then prints a newline. The tape has 30,000 cells, which wrap at 256.
`,` reads a character, or 0 at the end of the input. Characters other than `+-<>[].,` are comments.
"""
function eval_phrase(source::String)
    partner = _match_brackets(source)
    tape = newarray(_TAPE_LENGTH, 0)
    input = _Input("", 0)
    cell = 0
    position = 0
    while position < array_length(source)
        command = source[position]
        if command == '+'
            tape[cell] = (tape[cell] + 1) & 255
        elseif command == '-'
            tape[cell] = (tape[cell] - 1) & 255
        elseif command == '>'
            cell += 1
            cell < _TAPE_LENGTH || error("brainfuck: the > at position ", position, " leaves the tape")
        elseif command == '<'
            cell -= 1
            cell >= 0 || error("brainfuck: the < at position ", position, " leaves the tape")
        elseif (command == '[' && tape[cell] == 0) || (command == ']' && tape[cell] != 0)
            position = partner[position]
        elseif command == '.'
            print(char(tape[cell]))
        elseif command == ','
            tape[cell] = _read(input) & 255
        end
        position += 1
    end
    println()
end

# For each bracket, the position of the one that matches it.
function _match_brackets(source::String)
    partner = newarray(array_length(source), 0)
    open = newarray(array_length(source), 0)
    depth = 0
    for position = 0:(array_length(source) - 1)
        if source[position] == '['
            open[depth] = position
            depth += 1
        elseif source[position] == ']'
            depth > 0 || error("brainfuck: the ] at position ", position, " closes nothing")
            depth -= 1
            partner[position] = open[depth]
            partner[open[depth]] = position
        end
    end
    depth == 0 || error("brainfuck: the [ at position ", open[depth - 1], " is never closed")
    return partner
end

function _read(input::_Input)::Int64
    if input.used == array_length(input.line)
        input_eof() && return 0
        input.line = input_string() @ "\n"
        input.used = 0
    end
    input.used += 1
    return int(input.line[input.used - 1])
end
