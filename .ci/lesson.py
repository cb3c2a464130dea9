#!/usr/bin/env python3
"""Follows docs/lesson.md in a fresh clone, with the lesson's own files and commands."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def blocks(language: str) -> list[str]:
    lesson = (ROOT / "docs/lesson.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", lesson, re.MULTILINE | re.DOTALL)


def insert(path: Path, pattern: str, addition: str) -> None:
    """Adds lines at the first place that the pattern matches."""
    text, count = re.subn(pattern, lambda _: addition, path.read_text(), count=1, flags=re.MULTILINE)
    assert count == 1, f"{path} has no place that matches {pattern}"
    path.write_text(text)


def follow(clone: Path) -> None:
    def run(command: str) -> str:
        return subprocess.check_output(command, shell=True, cwd=clone, text=True)

    run_plainly, watch, record = blocks("sh")
    code, module, row, stage = blocks("rust")
    test = clone / "tests/ir/sums.ir"

    test.write_text(blocks("ir")[0])
    (clone / "passes/src/sums.rs").write_text(code)
    insert(clone / "passes/src/lib.rs", r"(?<=^mod sink;\n)", module)
    insert(clone / "passes/src/table.rs", r"(?<=^passes! \{\n)", row)
    insert(clone / "passes/src/table.rs", r"^(?=    // Checks\.)", stage)

    assert run(run_plainly) == "59"
    assert run(watch).strip().endswith(blocks("text")[0].strip())
    run(record)
    assert "; prints: 59\n" in test.read_text()


def skip_optimising(clone: Path) -> None:
    """The lesson runs one tiny program, so the workspace's own crates may build the quick way."""
    crates = ["pjuliac", *(f"pjuliac-{name}" for name in ("ir", "passes", "specialise", "backend-x86", "runtime"))]
    with (clone / "Cargo.toml").open("a") as manifest:
        manifest.writelines(f"\n[profile.dev.package.{crate}]\nopt-level = 0\n" for crate in crates)


def main() -> None:
    # The dependencies are built already.
    os.environ.setdefault("CARGO_TARGET_DIR", str(ROOT / "target"))
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", str(ROOT), folder], check=True)
        skip_optimising(Path(folder))
        follow(Path(folder))


if __name__ == "__main__":
    main()
