#!/usr/bin/env python3
"""Times Jacobi-preconditioned iterations beside their peers, memory floors and targets."""

import argparse
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import Case, Figures, output_of, parse_case, parser_for, print_table, problem_file

CASES = {
    "cuda": [
        Case("poisson", 256, "cg", 555),
        Case("stencil27", 160, "cg", 220),
        Case("darcy", 200, "cg", 360),
        Case("tetrahedra", 160, "cg", 310),
        Case("elasticity", 72, "cg", 300),
        Case("graph", 128, "cg", 280),
        Case("convection", 200, "bicgstab", 850),
        Case("convection", 200, "gmres", 1100),
        Case("poisson", 32, "cg", 10),
        Case("darcy", 64, "cg", 20),
        Case("elasticity", 20, "cg", 20),
        Case("convection", 64, "bicgstab", 50),
    ],
    "cpu": [
        Case("poisson", 100, "cg", 2),
        Case("stencil27", 80, "cg", 2),
        Case("darcy", 100, "cg", 2),
        Case("tetrahedra", 80, "cg", 1.5),
        Case("elasticity", 40, "cg", 1.5),
        Case("graph", 64, "cg", 1.5),
        Case("convection", 100, "bicgstab", 2),
        Case("convection", 100, "gmres", None),
    ],
}

# The GPU solves to the end. The CPU, ours and the peer's alike, stops here to keep the run short.
MOST_ITERATIONS = {"cuda": 20000, "cpu": 240}

# Vectors read or written in an iteration with Jacobi: those always, and those of its factors.
VECTOR_PASSES = {"cg": (10, 2), "bicgstab": (21, 2), "gmres": (41.5, 1)}
OWN_VECTORS = {"cg": 4, "bicgstab": 7, "gmres": 63}


def floor_seconds(case: Case, figures: Figures) -> float:
    """The packed matrix and each vector pass once through memory, at the copy rate."""
    vector_bytes = 8 * figures["rows"]
    passes, factor_passes = VECTOR_PASSES[case.method]
    if round(figures["work_bytes"] / vector_bytes) > OWN_VECTORS[case.method]:
        passes += factor_passes
    products = 2 if case.method == "bicgstab" else 1
    return float(products * figures["matrix_bytes"] + passes * vector_bytes) / figures["copy_rate"]


def row_of(case: Case, figures: Figures, backend: str) -> dict[str, str]:
    def micro(seconds: float | None) -> str:
        return "-" if seconds is None else f"{seconds * 1e6:.{int(seconds < 1e-4)}f}"

    iteration = figures["solve"] / figures["iterations"]
    peer = figures.get("peer_iteration")
    csr_bytes = 12 * figures["entries"] + 20 * figures["rows"]
    return {
        "problem": f"{case.problem} {case.edge}",
        "method": case.method,
        "iteration": micro(iteration),
        "peer": micro(peer),
        "speed-up": f"{peer / iteration:.2f}" if peer else "-",
        "target": f"{case.target}{'x' * (backend == 'cpu')}" if case.target else "-",
        "floor": micro(floor_seconds(case, figures)),
        "set-up": f"{figures['setup'] / iteration:.1f}",
        "its": str(figures["iterations"]),
        "residual": f"{figures['residual']:.1e}",
        "total": f"{(figures['setup'] + figures['solve']) * 1e3:.2f}",
        "MAGMA calls": f"{figures['magma_calls'] * 1e3:.2f}",
        "spmv": micro(figures["product"]),
        "cuSPARSE": micro(figures.get("peer_product")),
        "spmv floor": micro(csr_bytes / figures["copy_rate"]),
        "packing": figures["packing"],
    }


def measure(case: Case, path: Path, backend: str, arguments: argparse.Namespace) -> Figures:
    task = (path, case.method, arguments.iterations or MOST_ITERATIONS[backend])
    threads = {"OMP_NUM_THREADS": str(arguments.threads)}
    figures: Figures = json.loads(
        output_of(arguments.solve, *task, PUMICE_BACKEND=backend, **threads)
    )
    if backend == "cpu" and arguments.petsc:
        launch = (arguments.mpiexec, "-n", arguments.threads, arguments.petsc)
        peer = json.loads(output_of(*launch, *task, OMP_NUM_THREADS="1"))
        figures["peer_iteration"] = peer["solve"] / peer["iterations"]
    return figures


def main() -> None:
    parser = parser_for(__doc__, has_peer=True)
    parser.add_argument("solve", help="the program built from solve.c")
    parser.add_argument("cases", nargs="*", type=parse_case, help="PROBLEM:EDGE:METHOD")
    parser.add_argument("--iterations", type=int, help="the most in one solve")
    arguments = parser.parse_intermixed_args()

    backend = output_of(arguments.solve).strip()
    cases = arguments.cases or CASES[backend]
    wanted = list({(case.problem, case.edge) for case in cases})
    with ThreadPoolExecutor(max(1, len(os.sched_getaffinity(0)) // 2)) as pool:
        paths = dict(pool.map(lambda key: (key, problem_file(arguments.problems, *key)), wanted))

    measured = [measure(case, paths[case[:2]], backend, arguments) for case in cases]
    rate = max(figures["copy_rate"] for figures in measured)
    measured = [figures | {"copy_rate": rate} for figures in measured]
    peer = "cuSPARSE with cuBLAS" if backend == "cuda" else "PETSc, where it is installed"
    where = "the GPU" if backend == "cuda" else f"{arguments.threads} threads"
    print(f"Jacobi iterations on {where}; the peer is {peer}.")
    print(f"A copy moves {rate / 1e9:.0f} GB/s at best.")
    print("Times are in microseconds, but set-up is in iterations and totals in milliseconds.")
    print_table(
        [row_of(case, figures, backend) for case, figures in zip(cases, measured, strict=True)]
    )


if __name__ == "__main__":
    main()
