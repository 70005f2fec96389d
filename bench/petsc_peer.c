/* petsc_peer FILE.csr METHOD ITERATIONS: PETSc's Jacobi-preconditioned iteration, on as many ranks
 * as mpiexec starts. Prints the seconds that one takes, in the best of three solves. */
#include "problem_file.h"

#include <petscksp.h>

static PetscErrorCode distribute(const problem *p, Mat *A, Vec *b)
{
    PetscInt local = PETSC_DECIDE;
    PetscInt rows = p->rows;
    PetscInt end = 0;
    PetscInt *row_start = NULL;
    PetscCall(PetscSplitOwnership(PETSC_COMM_WORLD, &local, &rows));
    PetscCallMPI(MPI_Scan(&local, &end, 1, MPIU_INT, MPI_SUM, PETSC_COMM_WORLD));
    PetscInt first = end - local;
    PetscInt skipped = p->row_start[first];
    PetscCall(PetscMalloc1(local + 1, &row_start));
    for (PetscInt i = 0; i <= local; i++)
        row_start[i] = p->row_start[first + i] - skipped;
    PetscCall(MatCreateMPIAIJWithArrays(PETSC_COMM_WORLD, local, local, rows, rows, row_start,
                                        p->column + skipped, p->value + skipped, A));
    PetscCall(VecCreateMPIWithArray(PETSC_COMM_WORLD, 1, local, rows, p->b + first, b));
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
    return KSPSetUp(*solver);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    Mat A = NULL;
    Vec b = NULL;
    Vec x = NULL;
    KSP solver = NULL;
    PetscCall(PetscInitializeNoArguments());
    problem p = read_problem(argv[1]);
    PetscCall(distribute(&p, &A, &b));
    PetscCall(VecDuplicate(b, &x));
    PetscCall(create_solver(A, argv[2], (int)strtol(argv[3], NULL, 10), &solver));
    double best = INFINITY;
    for (int run = 0; run < 3; run++) {
        PetscInt iterations = 0;
        double start = MPI_Wtime();
        PetscCall(KSPSolve(solver, b, x));
        PetscCall(KSPGetIterationNumber(solver, &iterations));
        best = fmin(best, (MPI_Wtime() - start) / iterations);
    }
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%.6e\n", best));
    PetscCall(KSPDestroy(&solver));
    PetscCall(VecDestroy(&x));
    PetscCall(VecDestroy(&b));
    PetscCall(MatDestroy(&A));
    free_problem(&p);
    return PetscFinalize();
}
