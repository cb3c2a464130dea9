#!/usr/bin/env python3
"""Time pjuliac's executables beside Julia and gcc on the same programs.

    benches/race.py benches/programs --pjuliac target/release/pjuliac --julia JULIA [--mode asm] [--only fib,life]

Each benchmark is NAME.julia.jl, with its input NAME.in and its expected output NAME.out or
NAME.sha256. It may have twins in Petit Julia, NAME.jl, and in C, NAME.c. pjuliac compiles the
Petit twin if there is one and --lang julia is not given. Every output is checked.
"julia warm" is main() run again in a process that has compiled it, so it pays
no start-up and no JIT. All other columns time the whole process. Julia and gcc
target the host CPU, and pjuliac has its default flags. Times are the best of --runs, taken in turn.
"""

import argparse
import hashlib
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

WARM = """
include(ARGS[1]); n = parse(Int, ARGS[2]); GC.gc()
redirect_stdout(open(ARGS[3], "w")) do
    t = @elapsed Base.invokelatest(main, n)
    flush(stdout); println(stderr, t)
end
"""


def check(source: Path, output: Path, who: str) -> None:
    expected = source.with_suffix(".out")
    wanted = (
        hashlib.sha256(expected.read_bytes()).hexdigest()
        if expected.exists()
        else source.with_suffix(".sha256").read_text().strip()
    )
    if hashlib.sha256(output.read_bytes()).hexdigest() != wanted:
        sys.exit(f"{source.stem}: wrong output from {who}")


def whole(command: list[str | Path], source: Path, output: Path) -> tuple[float, float]:
    """Return the seconds and peak MiB (never less than this script's own) of one checked run."""
    with source.with_suffix(".in").open() as stdin, output.open("w") as stdout:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdin=stdin, stdout=stdout).pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{source.stem}: {command[0]} failed")
    check(source, output, str(command[0]))
    return seconds, usage.ru_maxrss / 1024


def warm(julia: list[str], source: Path, output: Path) -> float:
    size = source.with_suffix(".in").read_text()
    command = [*julia, "-e", WARM, str(source.with_suffix(".julia.jl").resolve()), size, str(output)]
    result = subprocess.run(command, input=size, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    check(source, output, "julia warm")
    return float(result.stderr.split()[-1])


def prepare(source: Path, args: argparse.Namespace, scratch: Path) -> list[str | Path]:
    """Build what the mode needs, and return the command to time."""
    flags = shlex.split(args.flags)
    if args.lang == "julia" or not source.exists():
        flags, source = [*flags, "--lang", "julia"], source.with_suffix(".julia.jl")

    if args.mode in ("run", "interpret"):
        return [args.pjuliac, "run", *(["--interpret"] if args.mode == "interpret" else []), *flags, source]
    exe, assembly = scratch / "pjuliac.exe", scratch / "pjuliac.s"
    subprocess.run([args.pjuliac, *flags, source, "-o", assembly if args.mode == "asm" else exe], check=True)
    if args.mode == "asm":
        subprocess.run(["gcc", "-no-pie", assembly, "-o", exe], check=True)
    return [exe]


def race(source: Path, args: argparse.Namespace, scratch: Path) -> dict[str, float]:
    julia = [args.julia, "--startup-file=no"]
    output, theirs = scratch / "out", scratch / "gcc.exe"
    commands: dict[str, list[str | Path]] = {"julia": [*julia, source.with_suffix(".julia.jl")]}
    if source.with_suffix(".c").exists():
        gcc = ["gcc", "-O2", "-march=native", "-fwrapv", "-ffp-contract=off"]
        subprocess.run([*gcc, source.with_suffix(".c"), "-lm", "-o", theirs], check=True)
        commands["gcc"] = [theirs]
    if args.pjuliac:
        commands["pjuliac"] = prepare(source, args, scratch)
    row: dict[str, float] = {}
    for _ in range(args.runs):
        row["warm"] = min(row.get("warm", math.inf), warm(julia, source, output))
        for who, command in commands.items():
            seconds, row[f"{who} MiB"] = whole(command, source, output)
            row[who] = min(row.get(who, math.inf), seconds)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pjuliac", type=lambda path: Path(path).resolve(), help="leave out to time only the peers")
    parser.add_argument("--flags", default="", help="pjuliac's flags, as --flags='-O1'")
    parser.add_argument("--lang", default="petit", choices=("petit", "julia"))
    parser.add_argument("--mode", default="exe", choices=("asm", "exe", "run", "interpret"))
    parser.add_argument("--julia", default=os.environ.get("JULIA", "julia"))
    parser.add_argument("--only", help="comma list of benchmarks")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--json", type=Path, help="also write the rows here")
    args = parser.parse_args()
    names = args.only.split(",") if args.only else sorted(path.stem for path in args.folder.glob("*.in"))

    columns = ("pjuliac", "warm", "julia", "gcc", "pjuliac MiB", "julia MiB")
    print("| benchmark | pjuliac s | julia warm s | julia s | gcc s | pjuliac MiB | julia MiB |\n" + "| --- " * 7 + "|")
    rows = {}
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            row = rows[name] = race(args.folder / f"{name}.jl", args, Path(scratch))
        cells = (f"{row[c]:.{0 if 'MiB' in c else 3}f}" if c in row else "-" for c in columns)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    if args.json:
        args.json.write_text(json.dumps(rows, indent=1))
    subject = "pjuliac" if args.pjuliac else "gcc"
    for peer, label in (("warm", "julia warm"), ("julia", "julia"), ("gcc", "gcc")):
        if peer != subject and all({peer, subject} <= row.keys() for row in rows.values()):
            ratios = {name: row[peer] / row[subject] for name, row in rows.items()}
            worst = min(ratios, key=ratios.__getitem__)
            mean = geometric_mean(ratios.values())
            print(f"{subject} is {mean:.2f}x as fast as {label} (geometric mean); worst {ratios[worst]:.2f}x on {worst}")


if __name__ == "__main__":
    main()
