"""What the benchmarks' scripts share."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

Figures = dict[str, Any]


class Case(NamedTuple):
    problem: str
    edge: int
    method: str
    target: float | None  # microseconds on an H100, or the speed-up over PETSc on a CPU


def output_of(*command: object, **environment: str) -> str:
    words = [str(word) for word in command]
    return subprocess.run(
        words, env=os.environ | environment, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def problem_file(folder: Path, problem: str, edge: int) -> Path:
    path = folder / f"{problem}-{edge}.csr"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial.csr")
        output_of(sys.executable, Path(__file__).with_name("problems.py"), problem, edge, partial)
        partial.rename(path)
    return path


def print_table(rows: list[dict[str, str]]) -> None:
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in rows[0]}
    for row in [{name: name for name in widths}, *rows]:
        print("  ".join(row[name].rjust(width) for name, width in widths.items()))


def parse_case(text: str) -> Case:
    problem, edge, method = text.split(":")
    return Case(problem, int(edge), method, None)


def parser_for(description: str | None, *, has_peer: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--problems", type=Path, default=Path("bench/problems"), help="their cache")
    if has_peer:
        parser.add_argument("--petsc", type=Path, help="the program built from petsc_peer.c")
        parser.add_argument("--mpiexec", default="mpiexec", help="PETSc's launcher")
        parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    return parser
