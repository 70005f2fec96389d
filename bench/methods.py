#!/usr/bin/env python3
"""Times an iteration of each method beside its memory floor. solvers.py has the other three."""

import argparse
import json
from typing import NamedTuple

from common import Case, Figures, output_of, parse_case, parser_for, print_table, problem_file


class Cost(NamedTuple):
    """What an iteration moves through memory."""

    matrices: int  # passes over all that is packed, which is A and any adjoint
    passes: float  # over vectors
    jacobi_passes: int  # that a diagonal which is not constant adds


COSTS = {
    "minres": Cost(1, 11, 3),
    "cocg": Cost(1, 10, 2),
    "bicg": Cost(1, 19, 2),
    "qmr": Cost(1, 23, 2),
    "cgs": Cost(2, 20, 2),
    "tfqmr": Cost(2, 27, 2),
    "idr": Cost(1, 15.2, 1),
    "lsqr": Cost(1, 14, 2),
    "jacobi": Cost(1, 8, 1),
    "ba": Cost(1, 40, 0),
    "bombardment": Cost(5, 58, 6),
}
OWN_VECTORS_OF_BA, BLOCK_PRODUCTS = 7, 4

METHODS = {
    "darcy": ["minres"],
    "convection": [name for name in COSTS if name not in ("minres", "cocg")],
    "helmholtz": ["cocg", "bicg", "qmr", "cgs", "tfqmr", "idr", "lsqr"],
}
EDGE = {"cpu": 100, "cuda": 200}
ITERATIONS = 100


def floor_seconds(method: str, figures: Figures) -> float:
    cost, vector = COSTS[method], figures["vector_bytes"]
    moved = cost.matrices * figures["matrix_bytes"] + (cost.passes + cost.jacobi_passes) * vector
    if method == "ba":
        moved += BLOCK_PRODUCTS * (figures["work_bytes"] - OWN_VECTORS_OF_BA * vector)
    return float(moved / figures["copy_rate"])


def row_of(case: Case, figures: Figures) -> dict[str, str]:
    iteration = figures["solve"] / figures["iterations"]
    floor = floor_seconds(case.method, figures)
    return {
        "problem": f"{case.problem} {case.edge}",
        "method": case.method,
        "iteration": f"{iteration * 1e6:.0f}",
        "floor": f"{floor * 1e6:.0f}",
        "ratio": f"{iteration / floor:.2f}",
        "set-up": f"{figures['setup'] / iteration:.1f}",
        "its": str(figures["iterations"]),
        "residual": f"{figures['residual']:.1e}",
    }


def measure(case: Case, arguments: argparse.Namespace) -> Figures:
    program = arguments.zsolve if case.problem == "helmholtz" else arguments.solve
    path = problem_file(arguments.problems, case.problem, case.edge)
    figures: Figures = json.loads(output_of(program, path, case.method, ITERATIONS, "jacobi"))
    return figures


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("solve", help="the program built from solve.c")
    parser.add_argument("zsolve", help="the same for complex problems")
    parser.add_argument("cases", nargs="*", type=parse_case, help="PROBLEM:EDGE:METHOD")
    arguments = parser.parse_intermixed_args()

    backend = output_of(arguments.solve).strip()
    cases = arguments.cases or [
        Case(problem, EDGE[backend], method, None)
        for problem, methods in METHODS.items()
        for method in methods
    ]
    measured = [measure(case, arguments) for case in cases]
    rate = max(figures["copy_rate"] for figures in measured)
    print(f"Up to {ITERATIONS} iterations with Jacobi on the back end {backend}.")
    print(f"A copy moves {rate / 1e9:.0f} GB/s at best. The target is 1.3 times the floor.")
    print("Times are in microseconds, but set-up is in iterations.")
    print_table(
        [row_of(case, own | {"copy_rate": rate}) for case, own in zip(cases, measured, strict=True)]
    )


if __name__ == "__main__":
    main()
