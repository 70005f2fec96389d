#!/usr/bin/env python3
"""Counts each method's iterations beside SciPy's, to ||b - Ax|| <= 1e-8 ||b|| with b = A*1."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse as sp
import scipy.sparse.linalg as linalg
from common import print_table

RTOL = 1e-8
MOST_ITERATIONS = 5000
METHODS = ("minres", "bicg", "qmr", "cgs", "tfqmr", "lsqr")


class Solved(Exception):
    """Ends SciPy's iteration from its callback."""


def peer_count(A: sp.csr_matrix, method: str, jacobi: bool) -> int | None:
    """SciPy's stopping rules differ, so this watches the true residual. None if it stays high."""
    b = A @ np.ones(A.shape[1])
    M = sp.diags(1 / A.diagonal()) if jacobi else sp.identity(A.shape[1])
    if method == "lsqr":
        result = linalg.lsqr(A @ M, b, atol=0, btol=RTOL, conlim=0, iter_lim=MOST_ITERATIONS)
        return int(result[2]) if result[1] == 1 else None

    # SciPy's TFQMR counts half steps.
    calls, calls_an_iteration = 0, 2 if method == "tfqmr" else 1
    options: dict[str, Any] = {"rtol": 1e-30, "maxiter": calls_an_iteration * MOST_ITERATIONS}
    if method in ("minres", "bicg"):
        options["M"] = abs(M) if method == "minres" else M
    elif method == "qmr":
        options |= {"M1": linalg.aslinearoperator(sp.identity(A.shape[0]))}
        options |= {"M2": linalg.aslinearoperator(M)}
    else:
        A = (A @ M).tocsr()

    def watch(x: np.ndarray) -> None:
        nonlocal calls
        calls += 1
        if np.linalg.norm(b - A @ x) <= RTOL * np.linalg.norm(b):
            raise Solved

    try:
        with np.errstate(all="ignore"):
            getattr(linalg, method)(A, b, callback=watch, **options)
    except Solved:
        return -(-calls // calls_an_iteration)
    return None


def own_count(pumice: str, path: Path, method: str, jacobi: bool) -> int | None:
    options = ["--solver", method, "--precond", "jacobi" if jacobi else "none", "--json"]
    command = [pumice, "solve", str(path), *options, f"--maxiter={MOST_ITERATIONS}"]
    report = json.loads(subprocess.run(command, check=False, stdout=subprocess.PIPE).stdout)
    return int(report["iterations"]) if report["converged"] else None


def rows_of(pumice: str, path: Path) -> list[dict[str, str]]:
    A = sp.csr_matrix(scipy.io.mmread(path)) * 1.0
    is_square = A.shape[0] == A.shape[1]
    is_symmetric = is_square and not np.iscomplexobj(A.data) and (A != A.T).nnz == 0
    rows = []
    for jacobi in (False, True) if is_square and A.diagonal().all() else (False,):
        row = {"matrix": path.name.split(".")[0], "M": "Jacobi" if jacobi else "none"}
        for method in METHODS:
            fits = is_symmetric if method == "minres" else is_square or method == "lsqr"
            row[method] = ""
            if fits:
                own, peer = own_count(pumice, path, method, jacobi), peer_count(A, method, jacobi)
                row[method] = f"{own or '-'} / {peer or '-'}"
        row["idr"] = str(own_count(pumice, path, "idr", jacobi) or "-") if is_square else ""
        rows.append(row)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pumice", help="the command")
    parser.add_argument("matrices", nargs="+", type=Path, help="Matrix Market files")
    arguments = parser.parse_args()
    print(f"Pumice / SciPy {scipy.__version__}; - is not solved in {MOST_ITERATIONS} iterations.")
    print_table([row for path in arguments.matrices for row in rows_of(arguments.pumice, path)])


if __name__ == "__main__":
    main()
