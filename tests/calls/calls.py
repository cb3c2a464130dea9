#!/usr/bin/env python3
"""Calls the library's functions on many kinds of operand, in Julia and in pjuliac, and lists what differs.

Julia finds the calls, and its answers are kept in the work folder for the next run with the same options.
pjuliac gets a copy of its library in which a limit throws, so that one process can make many calls.
"""

import argparse
import math
import os
import re
import resource
import select
import shutil
import subprocess
import sys
import zlib
from collections import Counter
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
LIBRARY = HERE.parents[1] / "stdlib" / "julia"
STOPPED = "throws InterruptException"
UNFINISHED = "does not finish"
PATIENCE_SECONDS = 10
# How many calls one process makes: too few to pass for types that grow without end.
LATE_CALLS = 1000
WRITTEN_CALLS = 20
MOST_BYTES = 8 << 30
FLOAT = re.compile(r"\d+\.\d+(?:[ef]-?\d+)?")

Answers = dict[str, str]


@cache
def function_names() -> list[str]:
    return (HERE / "functions.txt").read_text().split("\n", 1)[1].split()


@cache
def listed(pattern: str) -> list[str]:
    return re.findall(pattern, (HERE / "operands.jl").read_text(), re.MULTILINE)


def parts_of(call: str) -> tuple[str, list[str], str]:
    """The source of the function, of each operand, and of any keyword with its semicolon."""
    function, keyword, *places = (int(place) - 1 for place in call.split())
    operands = [listed(r"^    \(\) -> (.*),$")[place] for place in places]
    keywords = "; " + listed(r"^    \((\w+ = .*),\),$")[keyword - 1] if keyword else ""
    return function_names()[function], operands, keywords


def call_text(call: str) -> str:
    function, operands, keywords = parts_of(call)
    return f"{function}({', '.join(operands)}{keywords})"


def written_out(call: str) -> str:
    """A statement in which inference sees the function, and the operands with their values."""
    function, operands, keywords = parts_of(call)
    names = "".join(f"x{place}, " for place in range(len(operands)))
    steps = [f"x{place} = {operand}" for place, operand in enumerate(operands)]
    steps.append(f"describe_call(({function})({names}{keywords}), ({names}))")
    return f'report(() -> ({"; ".join(steps)}), "{call}")\n'


def write_program(ending: str, path: Path) -> str:
    functions = ", ".join(f"({name})" for name in function_names())
    header = f"using Dates, LinearAlgebra, Random, Statistics\nconst FUNCTIONS = Any[{functions}]\n"
    parts = [(HERE / name).read_text() for name in ("operands.jl", "calling.jl")]
    path.write_text("\n".join([header, *parts, ending]))
    return str(path)


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def answers_of(command: list[str], calls: list[str], folder: Path) -> Answers:
    """What a process answers, until it ends or falls silent."""
    (folder / "input").write_text("".join(call + "\n" for call in calls))
    environment = os.environ | {"PJULIAC_LIBRARY": str(folder / "library")}
    output = bytearray()
    with (
        (folder / "input").open() as stdin,
        (folder / "errors").open("a") as stderr,
        subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=folder,
            env=environment,
            preexec_fn=limit_memory,  # noqa: PLW1509
        ) as process,
    ):
        assert process.stdout
        while select.select([process.stdout], [], [], PATIENCE_SECONDS)[0]:
            if not (piece := os.read(process.stdout.fileno(), 1 << 16)):
                break
            output += piece
        process.kill()
    lines = (line.partition("\t") for line in output.decode(errors="replace").split("\n") if "\t" in line)
    return {call: answer or UNFINISHED for call, _, answer in lines}


def explore(julia: str, settings: list[int], names: list[str], folder: Path) -> Answers:
    sources = [(HERE / name).read_text() for name in ("functions.txt", "operands.jl", "calling.jl", "exploring.jl")]
    kept = folder / f"julia-{zlib.crc32(repr((settings, names, sources)).encode()):x}.tsv"
    if not kept.exists():
        program = write_program((HERE / "exploring.jl").read_text(), folder / "exploring.jl")
        answers: Answers = {}
        places = sorted(function_names().index(name) + 1 for name in names)
        while places:
            arguments = [str(number) for number in (*settings, *places)]
            found = answers_of([julia, "--compile=min", "-O0", program, *arguments], [], folder)
            answers |= found
            # If Julia stopped early, it goes on with the next function.
            reached = max((int(call.split()[0]) for call in found), default=places[-1])
            places = [place for place in places if place > reached]
        kept.write_text("".join(f"{call}\t{answer}\n" for call, answer in answers.items()))
    lines = (line.partition("\t") for line in kept.read_text().split("\n") if line)
    return {call: answer for call, _, answer in lines if answer != UNFINISHED}


def copy_library(folder: Path) -> None:
    shutil.copytree(LIBRARY, folder / "library", dirs_exist_ok=True)
    throwing = folder / "library" / "throwing.jl"
    head = "function stop_unsupported(text)\n"
    throwing.write_text(throwing.read_text().replace(head, head + "    throw(InterruptException())\n"))


def answer_late(pjuliac: Path, calls: list[str], folder: Path) -> Answers:
    program = write_program((HERE / "replaying.jl").read_text(), folder / "replaying.jl")
    return answers_of([str(pjuliac), "run", "-w", "--lang", "julia", "--world", "open", "-O0", program], calls, folder)


def answer_written(pjuliac: Path, calls: list[str], folder: Path) -> Answers:
    """Halves the program until it builds."""
    program = folder / "written.jl"
    types = (HERE / "operands.jl").read_text().partition("const OPERANDS")[0]
    parts = ["using Dates, LinearAlgebra, Statistics", types, (HERE / "calling.jl").read_text()]
    program.write_text("\n".join(parts + [written_out(call) for call in calls]))
    answers = answers_of([str(pjuliac), "run", "-w", "--lang", "julia", str(program)], [], folder)
    return answer_written(pjuliac, calls[: len(calls) // 2], folder) if not answers and len(calls) > 1 else answers


def replay(pjuliac: Path, calls: list[str], folder: Path, are_written: bool = False) -> Answers:
    copy_library(folder)
    answer, size = (answer_written, WRITTEN_CALLS) if are_written else (answer_late, LATE_CALLS)
    answers: Answers = {}
    while len(answers) < len(calls):
        batch = calls[len(answers) : len(answers) + size]
        answers |= answer(pjuliac, batch, folder) or {batch[0]: UNFINISHED}
    return answers


def agree(ours: str, theirs: str) -> bool:
    """Floats may differ by rounding."""
    if FLOAT.sub("", ours) != FLOAT.sub("", theirs):
        return False
    pairs = zip(FLOAT.findall(ours), FLOAT.findall(theirs), strict=False)
    return all(
        math.isclose(float(a.replace("f", "e")), float(b.replace("f", "e")), rel_tol=1e-6 if "f" in a else 1e-13)
        for a, b in pairs
    )


def verdict(ours: str, theirs: str) -> str:
    if agree(ours, theirs):
        return "agrees"
    if ours == STOPPED:
        return "stops"
    if ours == UNFINISHED:
        return "crashes"
    if theirs.startswith("throws ") and ours.partition(":")[0] == theirs.partition(":")[0]:
        return "gives another message" if ":" in ours and ":" in theirs else "agrees"
    if theirs.startswith("throws "):
        return "throws another error" if ours.startswith("throws ") else "does not throw"
    return "throws" if ours.startswith("throws ") else "gives another value"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pjuliac", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tries", type=int, default=100, help="calls of each function")
    parser.add_argument("--extremes", type=int, default=0, help="the percentage of operands that are huge")
    parser.add_argument("--only", type=str.split, default=function_names(), help="names, with spaces between")
    parser.add_argument("--written", action="store_true", help="write the calls out, and optimise them")
    parser.add_argument("--work", type=Path, default=HERE.parents[1] / "target" / "tmp" / "calls")
    options = parser.parse_args()
    folder = options.work.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    theirs = explore(os.environ["JULIA"], [options.seed, options.tries, options.extremes], options.only, folder)
    ours = replay(options.pjuliac.resolve(), list(theirs), folder, options.written)
    counts: Counter[str] = Counter()
    for call, expected in theirs.items():
        kind = verdict(ours[call], expected)
        counts[kind] += 1
        if kind != "agrees":
            print(kind, call_text(call), ours[call], expected, sep="\t")
    print(", ".join(f"{kind}: {count}" for kind, count in counts.most_common()), file=sys.stderr)
    return int("crashes" in counts)


if __name__ == "__main__":
    sys.exit(main())
