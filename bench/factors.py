#!/usr/bin/env python3
"""Times whole solves with ILU(0) or IC(0), beside PETSc's block ILU and the targets."""

import json

from common import Case, Figures, output_of, parse_case, parser_for, print_table, problem_file

from solvers import CASES

MOST_ITERATIONS = 5000

# Seconds for set-up and solve on an H100, and the speed-up over PETSc on a CPU.
TARGETS = {
    "cuda": [
        Case("darcy", 200, "cg", 2.2),
        Case("tetrahedra", 160, "cg", 2.0),
        Case("elasticity", 72, "cg", 2.7),
        Case("convection", 200, "bicgstab", 1.4),
        Case("convection", 64, "bicgstab", 0.088),
    ],
    "cpu": [case._replace(target=1.5) for case in CASES["cpu"] if case.method != "gmres"],
}


def row_of(case: Case, ours: Figures, peer: Figures | None, backend: str) -> dict[str, str]:
    total = ours["setup"] + ours["solve"]
    peer_total = peer["setup"] + peer["solve"] if peer else None
    return {
        "problem": f"{case.problem} {case.edge}",
        "method": case.method,
        "its": str(ours["iterations"]),
        "residual": f"{ours['residual']:.1e}",
        "set-up": f"{ours['setup']:.3f}",
        "total": f"{total:.3f}",
        "peer its": str(peer["iterations"]) if peer else "-",
        "peer total": f"{peer_total:.3f}" if peer_total else "-",
        "speed-up": f"{peer_total / total:.2f}" if peer_total else "-",
        "target": f"{case.target}{'x' if backend == 'cpu' else ' s'}" if case.target else "-",
    }


def main() -> None:
    parser = parser_for(__doc__, has_peer=True)
    parser.add_argument("solve", help="the program built from solve.c")
    parser.add_argument("cases", nargs="*", type=parse_case, help="PROBLEM:EDGE:METHOD")
    parser.add_argument("--precond", default="ilu", help="as the command names it")
    options = parser.parse_intermixed_args()

    backend = output_of(options.solve).strip()
    rows = []
    for case in options.cases or TARGETS[backend]:
        path = problem_file(options.problems, case.problem, case.edge)
        task = (path, case.method, MOST_ITERATIONS)
        threads = str(options.threads)
        ours = json.loads(output_of(options.solve, *task, options.precond, OMP_NUM_THREADS=threads))
        peer = None
        if backend == "cpu" and options.petsc:
            launch = (options.mpiexec, "-n", threads, options.petsc)
            peer = json.loads(output_of(*launch, *task, "-pc_type", "bjacobi", OMP_NUM_THREADS="1"))
        rows.append(row_of(case, ours, peer, backend))
    print(f"Solves with {options.precond}, in seconds; the peer is PETSc, where it is installed.")
    print_table(rows)


if __name__ == "__main__":
    main()
