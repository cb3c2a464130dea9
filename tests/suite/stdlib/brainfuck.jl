brainfuck::eval_phrase(brainfuck::helloWorld)
#> Hello World!
brainfuck::eval_phrase("echo ,[.,] then wrap below zero -[>+<-----]>.")
#> 42
#> ab
#> 3
#! brainfuck::eval_phrase("+[[]") => the [ at position 1 is never closed
#! brainfuck::eval_phrase("]") => closes nothing
#! brainfuck::eval_phrase("<") => leaves the tape
