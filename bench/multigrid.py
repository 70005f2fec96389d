#!/usr/bin/env python3
"""Measures how multigrid's iterations grow, its peak memory, and the time of an update."""

import json

from common import Case, Figures, output_of, parse_case, parser_for, print_table, problem_file

# A smaller edge of the same problem comes first, and is what the growth is counted from.
CASES = """poisson:25:cg poisson:100:cg darcy:25:cg darcy:100:cg stencil27:80:cg tetrahedra:80:cg
elasticity:40:cg graph:64:cg convection:100:bicgstab"""


def row_of(case: Case, figures: Figures, smallest: Figures) -> dict[str, str]:
    system_bytes = 12 * figures["entries"] + 20 * figures["rows"]
    growth = figures["iterations"] / smallest["iterations"]
    memory = figures["peak_bytes"] / system_bytes
    return {
        "problem": f"{case.problem} {case.edge}",
        "method": case.method,
        "its": str(figures["iterations"]),
        "growth": "-" if figures is smallest else f"{growth:.2f}",
        **{name: f"{figures[name] * 1e3:.1f}" for name in ("setup", "solve", "update")},
        "update/setup": f"{figures['update'] / figures['setup']:.2f}",
        # The process's own megabytes would swamp a small system.
        "memory": f"{memory:.2f}" if figures["backend"] == "cpu" and system_bytes > 2e7 else "-",
    }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("program", help="the one built from multigrid.c")
    parser.add_argument("cases", nargs="*", type=parse_case, help="PROBLEM:EDGE:METHOD")
    arguments = parser.parse_intermixed_args()

    rows = []
    smallest: dict[str, Figures] = {}
    for case in arguments.cases or map(parse_case, CASES.split()):
        path = problem_file(arguments.problems, case.problem, case.edge)
        figures = json.loads(output_of(arguments.program, path, case.method))
        rows.append(row_of(case, figures, smallest.setdefault(case.problem, figures)))
    print("Multigrid, in milliseconds. Memory is the process's peak over the bytes of A, b and x.")
    print("Targets: growth 1.5 for 64 times the unknowns, update/setup 0.33, memory 3.")
    print_table(rows)


if __name__ == "__main__":
    main()
