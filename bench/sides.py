#!/usr/bin/env python3
"""Times Jacobi CG on eight right-hand sides together, beside eight solves of one."""

import argparse
import json

from common import output_of, parser_for, print_table, problem_file

from solvers import VECTOR_PASSES

CASES = "elasticity:40 tetrahedra:80 graph:64 darcy:100"
SIDES = 8
ITERATIONS = 100


def measure(case: str, arguments: argparse.Namespace) -> dict[str, str]:
    problem, edge = case.split(":")
    path = problem_file(arguments.problems, problem, int(edge))
    task = (arguments.solve, path, "cg", ITERATIONS, "jacobi")
    one, many = (json.loads(output_of(*task, sides)) for sides in (1, SIDES))
    matrix = one["matrix_bytes"] / one["vector_bytes"]
    vectors = sum(VECTOR_PASSES["cg"])
    return {
        "problem": f"{problem} {edge}",
        "one": f"{one['solve'] * 1e3:.1f}",
        "eight": f"{many['solve'] * 1e3:.1f}",
        "gain": f"{SIDES * one['solve'] / many['solve']:.2f}",
        "gain in bytes": f"{(matrix + vectors) / (matrix / SIDES + vectors):.2f}",
        "target": "2",
    }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("solve", help="the program built from solve.c")
    parser.add_argument("cases", nargs="*", default=CASES.split(), help="PROBLEM:EDGE")
    arguments = parser.parse_intermixed_args()
    print(f"{ITERATIONS} iterations, in milliseconds.")
    print_table([measure(case, arguments) for case in arguments.cases])


if __name__ == "__main__":
    main()
