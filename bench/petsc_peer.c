/* petsc_peer FILE.csr METHOD ITERATIONS [PETSc's options]: a solve to 1e-8 on as many ranks as
 * mpiexec starts, with Jacobi unless the options say otherwise. Prints the better of two as JSON.
 */
#include "problem_file.h"

#include <petscksp.h>

static PetscErrorCode distribute(const problem *p, Mat *A, Vec *b)
{
    PetscInt local = PETSC_DECIDE;
    PetscInt rows = p->rows;
    PetscInt end = 0;
    PetscInt *row_start = NULL;
    PetscInt block = 1;
    PetscCall(PetscOptionsGetInt(NULL, NULL, "-block_size", &block, NULL));
    PetscCall(PetscSplitOwnershipBlock(PETSC_COMM_WORLD, block, &local, &rows));
    PetscCallMPI(MPI_Scan(&local, &end, 1, MPIU_INT, MPI_SUM, PETSC_COMM_WORLD));
    PetscInt first = end - local;
    PetscInt skipped = p->row_start[first];
    PetscCall(PetscMalloc1(local + 1, &row_start));
    for (PetscInt i = 0; i <= local; i++)
        row_start[i] = p->row_start[first + i] - skipped;
    PetscCall(MatCreate(PETSC_COMM_WORLD, A));
    PetscCall(MatSetSizes(*A, local, local, rows, rows));
    PetscCall(MatSetBlockSize(*A, block));
    PetscCall(MatSetType(*A, MATMPIAIJ));
    PetscCall(MatMPIAIJSetPreallocationCSR(*A, row_start, p->column + skipped, p->value + skipped));
    PetscCall(VecCreateMPIWithArray(PETSC_COMM_WORLD, block, local, rows, p->b + first, b));
    return PetscFree(row_start);
}

static PetscErrorCode create_solver(Mat A, const char *method, int iterations, KSP *solver)
{
    PC preconditioner = NULL;
    PetscCall(KSPCreate(PETSC_COMM_WORLD, solver));
    PetscCall(KSPSetOperators(*solver, A, A));
    PetscCall(KSPSetType(*solver, strcmp(method, "bicgstab") ? method : KSPBCGS));
    PetscCall(KSPSetNormType(*solver, KSP_NORM_UNPRECONDITIONED));
    PetscCall(KSPSetTolerances(*solver, 1e-8, 0, 1e30, iterations));
    PetscCall(KSPGetPC(*solver, &preconditioner));
    PetscCall(PCSetType(preconditioner, PCJACOBI));
    PetscCall(KSPSetFromOptions(*solver));
    PetscCall(KSPSetUp(*solver));
    return KSPSetUpOnBlocks(*solver);
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return 2;
    Mat A = NULL;
    Vec b = NULL;
    Vec x = NULL;
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    problem p = read_problem(argv[1]);
    PetscCall(distribute(&p, &A, &b));
    PetscCall(VecDuplicate(b, &x));
    double setup = INFINITY;
    double solve = INFINITY;
    PetscInt iterations = 0;
    KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
    for (int run = 0; run < 2; run++) {
        KSP solver = NULL;
        double start = MPI_Wtime();
        PetscCall(create_solver(A, argv[2], (int)strtol(argv[3], NULL, 10), &solver));
        double ready = MPI_Wtime();
        PetscCall(KSPSolve(solver, b, x));
        setup = fmin(setup, ready - start);
        solve = fmin(solve, MPI_Wtime() - ready);
        PetscCall(KSPGetIterationNumber(solver, &iterations));
        PetscCall(KSPGetConvergedReason(solver, &reason));
        PetscCall(KSPDestroy(&solver));
    }
    PetscCall(
        PetscPrintf(PETSC_COMM_WORLD,
                    "{\"setup\": %.6e, \"solve\": %.6e, \"iterations\": %d, \"converged\": %s}\n",
                    setup, solve, (int)iterations, reason > 0 ? "true" : "false"));
    PetscCall(VecDestroy(&x));
    PetscCall(VecDestroy(&b));
    PetscCall(MatDestroy(&A));
    free_problem(&p);
    return PetscFinalize();
}
