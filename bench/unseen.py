#!/usr/bin/env python3
"""Times default options on other problems than the targets', through each interface."""

import argparse
import json
from pathlib import Path

from automatic import peer_seconds
from common import Figures, output_of, parser_for, print_table, problem_file

CASES = (
    "darcy2d:32 darcy2d:200 darcy2d:1000 convection2d:700 anisotropic:90 shuffled:30 shuffled:70 "
    "triangles:600 tetrahedra:50 elasticity:25"
)
TIMES = ("first", "prepared", "setup", "update", "magma", "transfer", "product")
LEGEND = """Milliseconds, to 1e-8 (1e-2 in s and c). first: the process's first set-up and solve;
prepared: the best later one, of which setup; magma: precondsetup and solver; transfer: A to the
device; fortran: prepared, from host arrays through the Fortran module."""


def best_peer(problem: str, path: Path, arguments: argparse.Namespace) -> tuple[float, str] | None:
    times = {peer: peer_seconds(problem, path, peer, arguments) for peer in arguments.peers}
    return min(((seconds, peer) for peer, seconds in times.items() if seconds), default=None)


def measure(case: str, letter: str, arguments: argparse.Namespace) -> dict[str, str]:
    problem, edge = case.split(":")
    path = problem_file(arguments.problems, problem, int(edge))
    program = arguments.programs / f"{letter}interfaces"
    threads = {"OMP_NUM_THREADS": str(arguments.threads)}
    ours: Figures = json.loads(output_of(program, path, **threads))
    has_peer = letter == "d" and arguments.petsc and ours["backend"] == "cpu"
    peer = best_peer(problem, path, arguments) if has_peer else None
    fortran = arguments.programs / "finterfaces"
    has_fortran = letter == "d" and fortran.exists()
    seconds = output_of(fortran, path, **threads) if has_fortran else None
    return {
        "problem": f"{problem} {edge}",
        "precision": letter,
        "choice": ours["choice"].split(": ")[-1].split(", then ")[-1],
        "its": str(ours["iterations"]) if ours["reason"] == "converged" else ours["reason"],
        **{name: f"{ours[name] * 1e3:.2f}" for name in TIMES},
        "fortran": f"{float(seconds) * 1e3:.2f}" if seconds else "-",
        "peer": f"{peer[1]} {peer[0] * 1e3:.2f}" if peer else "-",
        "speed-up": f"{peer[0] / ours['prepared']:.2f}" if peer else "-",
    }


def main() -> None:
    parser = parser_for(__doc__, has_peer=True)
    parser.add_argument("programs", type=Path, help="the folder of those built from interfaces.c")
    parser.add_argument("cases", nargs="*", default=CASES.split(), help="PROBLEM:EDGE")
    parser.add_argument("--precisions", default="sdcz")
    parser.add_argument("--peers", type=lambda text: text.split(","), default=["ilu", "hypre"])
    arguments = parser.parse_intermixed_args()
    print(LEGEND)
    cases, letters = arguments.cases, arguments.precisions
    print_table([measure(case, letter, arguments) for case in cases for letter in letters])


if __name__ == "__main__":
    main()
