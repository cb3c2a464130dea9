#!/usr/bin/env python3
"""Measure what race.py does not: building, starting, scaling, annotations, the REPL and the interpreter.

    benches/measure.py target/release/pjuliac [--julia JULIA] [MEASURE... | --scripts FOLDER]

Rivals are timed in turn, and each time is the best of several runs of the whole process.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

BENCHES = Path(__file__).parent
PROGRAMS = sorted(path.with_suffix(".jl") for path in BENCHES.glob("*/*.c"))

Command = list[str | Path]


@dataclass
class Job:
    command: Command
    stdin: str = ""


@dataclass
class Bench:
    pjuliac: Path
    julia: Command
    scratch: Path

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name

    def building(self, source: Path, name: str = "out") -> Job:
        return Job([self.pjuliac, source, "-o", self.scratch / name])

    def built(self, source: Path, name: str, stdin: str = "") -> Job:
        subprocess.run(self.building(source, name).command, check=True)
        return Job([self.scratch / name], stdin)

    def race(self, jobs: list[Job], runs: int) -> list[float]:
        """The best time of each job, in milliseconds."""
        inputs = [self.write(f"stdin{number}", job.stdin) for number, job in enumerate(jobs)]
        rounds = [[elapsed(job.command, stdin) for job, stdin in zip(jobs, inputs)] for _ in range(runs)]
        return [min(times) for times in zip(*rounds)]


def elapsed(command: Command, stdin: Path) -> float:
    with stdin.open() as stream:
        start = time.perf_counter()
        subprocess.run(command, stdin=stream, stdout=subprocess.DEVNULL, check=True)
        return (time.perf_counter() - start) * 1000


def input_of(source: Path) -> str:
    return source.with_suffix(".in").read_text()


def report(what: str, figures: list[float], unit: str = "ms") -> None:
    ours, theirs = figures
    print(f"| {what} | {ours:.2f} {unit} | {theirs:.2f} {unit} | {ours / theirs:.3f} |", flush=True)


def build(bench: Bench) -> None:
    """building a benchmark | gcc -O2 on its twin"""
    for source in PROGRAMS:
        gcc = Job(["gcc", "-O2", source.with_suffix(".c"), "-lm", "-o", bench.scratch / "c"])
        report(source.stem, bench.race([bench.building(source), gcc], 9))


def hello(bench: Bench) -> None:
    """hello world | in C"""
    ours = bench.write("hello.jl", '# lang: petit\nprintln("hello, world")\n')
    theirs = bench.write("hello.c", '#include <stdio.h>\nint main(void) { puts("hello, world"); }\n')
    gcc: Command = ["gcc", "-O2", theirs, "-o", bench.scratch / "c"]
    report("building", bench.race([bench.building(ours), Job(gcc)], 30))
    subprocess.run([*gcc, "-static"], check=True)
    report("starting, against -static", bench.race([bench.built(ours, "out"), Job([bench.scratch / "c"])], 500))
    report("size, against -static", [(bench.scratch / name).stat().st_size / 1000 for name in ("out", "c")], unit="kB")


def answers(bench: Bench, source: Path, runs: int) -> list[float]:
    """How long a Julia script takes from its source to its answer, under pjuliac and under Julia."""
    stdin = input_of(source) if source.with_suffix(".in").exists() else ""
    commands: list[Command] = [[bench.pjuliac, "run", "--lang", "julia", source], [*bench.julia, source]]
    return bench.race([Job(command, stdin) for command in commands], runs)


def julia_hello(bench: Bench) -> None:
    """hello world in Julia, under pjuliac run | under julia"""
    report("source to answer", answers(bench, bench.write("hello.jl", 'println("hello, world")\n'), 9))


def scripts(bench: Bench, folder: Path) -> None:
    """Times every Julia script of a folder that has its output beside it and that pjuliac runs."""
    ratios = {}
    for source in sorted(path.with_suffix(".jl") for path in folder.glob("*.out")):
        with suppress(subprocess.CalledProcessError):
            ours, theirs = answers(bench, source, 1)
            report(source.stem, [ours, theirs])
            ratios[source.stem] = theirs / ours
    worst = min(ratios, key=ratios.__getitem__)
    print(f"{geometric_mean(ratios.values()):.1f}x as soon as julia (geometric mean); worst {ratios[worst]:.1f}x on {worst}")


def ten_lines(k: int) -> str:
    return f"""for i = 0:n - 1
    if a[i] % {k % 7 + 2} == 0
        t{k} = a[i] * {k + 1} + s
        s = (s + t{k}) % 1000003
    else
        a[i] += {k}
    end
end
if s > {k} p.x += s else p.y += 1.5 end
print(s + {k}, " ")
"""


def sized_program(lines: int, is_one_function: bool) -> str:
    pieces = [ten_lines(k) for k in range(lines // 10)]
    bodies = ["".join(pieces)] if is_one_function else pieces
    functions = "".join(f"function f{k}(a, n, p, s) {body}s end; " for k, body in enumerate(bodies))
    calls = "".join(f"s = f{k}(a, n, p, s); " for k in range(len(bodies)))
    return f"# lang: petit\nmutable struct P x; y end\n{functions}\nn = input_int(); a = newarray(n, 1); p = P(0, 0.0); s = 0\n{calls}"


def twenty_julia_lines(k: int) -> str:
    return f"""struct Item{k}
    name::String
    weight::Float64
end

function tally{k}(n)
    items = [Item{k}("item $(i % {k % 7 + 2})", i / {k + 1}) for i in 1:n]
    latest = Dict{{String,Item{k}}}()
    total = 0.0
    for item in items
        if haskey(latest, item.name)
            total += latest[item.name].weight
        end
        latest[item.name] = item
    end
    return length(latest), round(total, digits = 2)
end

println(tally{k}(length(ARGS) + 10))

"""


def sized_julia_program(lines: int) -> str:
    return "# lang: julia\n" + "".join(twenty_julia_lines(k) for k in range(lines // 20))


def peak_mib(job: Job) -> float:
    text = subprocess.run([*job.command, "-analytics"], capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"peak memory\s+(\d+) KiB", text)[0]) / 1024


def scale(bench: Bench) -> None:
    """building 20,000 lines | 2,000 lines"""
    shapes: dict[str, Callable[[int], str]] = {
        "Julia": sized_julia_program,
        "Petit Julia, many functions": lambda lines: sized_program(lines, False),
        "Petit Julia, one function": lambda lines: sized_program(lines, True),
    }
    for shape, program in shapes.items():
        jobs = [bench.building(bench.write(f"{lines}.jl", program(lines))) for lines in (20000, 2000)]
        report(f"{shape}, time", bench.race(jobs, 5))
        report(f"{shape}, memory", [peak_mib(job) for job in jobs], unit="MiB")


def installing(bench: Bench, count: int) -> Job:
    """Installs, into an empty folder, a package that needs `count` others from a registry on disk."""
    registry = bench.scratch / f"registry{count}"
    registry.mkdir()
    packages = []
    for k in range(count + 1):
        (registry / f"p{k}.jl").write_text(f"value = {k}\n")
        needs = [f"p{child}" for child in (2 * k + 1, 2 * k + 2) if child <= count]
        packages.append(
            {"name": f"p{k}", "version": "1.0.0", "description": "", "dependencies": needs, "url": f"p{k}.jl"}
        )
    (registry / "index.json").write_text(json.dumps({"packages": packages}))
    script = 'cd "$(mktemp -d -p "$1")" && "$0" pkg update "$1/index.json" && "$0" pkg install p0'
    return Job(["sh", "-c", script, bench.pjuliac, registry])


def interfaces(bench: Bench) -> None:
    """20,000 lines, or 500 packages | a tenth of that"""
    sources = [bench.write(f"{lines}.jl", sized_program(lines, False)) for lines in (20000, 2000)]
    ways: dict[str, Command] = {
        "assembly": ["-o", bench.scratch / "out.s"],
        "executable": ["-o", bench.scratch / "out"],
        "--explore": ["--explore", bench.scratch / "page.html"],
        "run": ["run"],
        "run --interpret": ["run", "--interpret"],
    }
    for way, words in ways.items():
        report(way, bench.race([Job([bench.pjuliac, *words, source], "100") for source in sources], 3))
    report(
        "#run in the REPL", bench.race([Job([bench.pjuliac, "repl"], f"#run {source}\n100\n") for source in sources], 3)
    )
    report("pkg install", bench.race([installing(bench, count) for count in (500, 50)], 3))


def without_annotations(text: str) -> str:
    """Drops every annotation but those on the parameters of a function that has several methods."""
    methods = Counter(re.findall(r"^function \w+\(", text, re.MULTILINE))
    pieces = re.split(r"(^function \w+\([^)]*\))", text, flags=re.MULTILINE)
    return "".join(
        piece if methods[piece[: piece.find("(") + 1]] > 1 else re.sub(r"::\w+", "", piece) for piece in pieces
    )


def annotations(bench: Bench) -> None:
    """without annotations | as written"""
    for source in PROGRAMS:
        bare = bench.write("bare.jl", without_annotations(source.read_text()))
        jobs = [bench.built(path, name, input_of(source)) for path, name in ((bare, "bare"), (source, "typed"))]
        report(source.stem, bench.race(jobs, 5))


def typed_at_prompt(bench: Bench, source: Path) -> Job:
    return Job([bench.pjuliac, "repl"], source.read_text().rstrip() + "\n" + input_of(source))


def repl(bench: Bench) -> None:
    """a whole REPL session | Julia's, or the executable"""
    report(
        "1 + 1, against Julia",
        bench.race([Job([bench.pjuliac, "repl"], "1 + 1\n"), Job([*bench.julia, "-i"], "1 + 1\n")], 9),
    )
    for source in PROGRAMS:
        report(
            source.stem, bench.race([typed_at_prompt(bench, source), bench.built(source, "out", input_of(source))], 3)
        )


def interpreter(bench: Bench) -> None:
    """run --interpret | julia --compile=min"""
    text = "function ack(m, n) if m == 0 n + 1 elseif n == 0 ack(m - 1, 1) else ack(m - 1, ack(m, n - 1)) end end"
    source = bench.write("ack.jl", f"# lang: petit\n{text}\nprintln(ack(3, 9))\n")
    jobs = [Job([bench.pjuliac, "run", "--interpret", source]), Job([*bench.julia, "--compile=min", source])]
    report("ack(3, 9)", bench.race(jobs, 1))


MEASURES: dict[str, Callable[[Bench], None]] = {
    measure.__name__: measure
    for measure in (build, hello, julia_hello, scale, interfaces, annotations, repl, interpreter)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pjuliac", type=lambda path: Path(path).resolve())
    parser.add_argument("--julia", default=os.environ.get("JULIA", "julia"))
    parser.add_argument("measures", nargs="*", default=list(MEASURES), help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--scripts", type=Path, help="instead, time a folder of Julia scripts from source to answer")
    args = parser.parse_intermixed_args()
    julia: Command = [args.julia, "--startup-file=no"]
    if args.scripts:
        with tempfile.TemporaryDirectory() as scratch:
            scripts(Bench(args.pjuliac, julia, Path(scratch)), args.scripts)
        return
    for name in args.measures:
        print(f"\n| {name} | {MEASURES[name].__doc__} | ratio |\n| --- | --- | --- | --- |")
        with tempfile.TemporaryDirectory() as scratch:
            MEASURES[name](Bench(args.pjuliac, julia, Path(scratch)))


if __name__ == "__main__":
    main()
