/* Faults in the stages that a failed one leads to. */
#include "solvers/solver.h"
#include "tests/faulty_solves.h"
#include "tests/singular.h"

/* A looks definite, but p'Ap is exactly 0 in CG's first step. */
TEST(faults_in_escalation)
{
    enum { N = 12 };
    system_matrix A = begin_matrix(N, 2 * (size_t)N);
    scalar b[N];
    for (int i = 0; i < N; i++, end_row(&A)) {
        add_entry(&A, i, 1);
        add_entry(&A, i ^ 1, 1.25F);
        b[i] = i % 2 ? -1 : 2;
    }
    problem p = problem_with(A, 1, loose(PUMICE_AUTO, PUMICE_AUTO));
    p.b = vector_at(Magma_DEV, N, b);
    p.sides = b;
    begin_trials(LACK_OF_MEMORY, "the automatic choice");
    CHECK(strstr(try_each_fault(p).choice, "then"));
}

/* Gives 0 for that verdict, and otherwise the solve's error. */
static magma_int_t find_no_solution(problem *p, PUMICE(solver) * *solver)
{
    magma_int_t status = create_and_solve(p, solver, NULL);
    CHECK(status);
    if (!strstr(pumice_last_error(), "A is singular"))
        return status;
    pumice_take_status();
    return MAGMA_SUCCESS;
}

/* The small matrix is searched with exact factors, and the other with the first stage's kind. */
TEST(faults_in_the_search_for_a_null_vector)
{
    for (int is_large = 0; is_large < 2; is_large++) {
        system_matrix A = is_large ? floating_ring(102, 49) : floating_ring(12, 1);
        problem p = problem_with(A, 1, options_for(PUMICE_AUTO, PUMICE_AUTO));
        for (int i = 0; i < A.rows; i++)
            ((scalar *)p.sides)[i] = (real)(1 + sin(i));
        p.b = vector_at(Magma_DEV, A.rows, p.sides);
        for (begin_trials(LACK_OF_MEMORY, "is_large %d", is_large); next_trial();) {
            PUMICE(solver) *solver = NULL;
            WITH_FAULT(find_no_solution(&p, &solver));
            check_outcome(&p, MAGMA_DIVERGENCE);
            PUMICE(solver_destroy)(solver);
        }
    }
}

TEST(faults_in_damped_factors)
{
    problem p = problem_with(chain_with_a_repeated_row(300), 1, loose(PUMICE_DIRECT, PUMICE_AUTO));
    begin_trials(LACK_OF_MEMORY, "a repeated row");
    CHECK(strstr(try_each_fault(p).choice, "least squares"));
}

/* Only a large matrix would get there by itself. */
static magma_int_t solve_from_matched_stage(problem *p, pm_solver *solver, pumice_report *report)
{
    pm_job job = pm_solver_job(solver);
    pm_source A = PM(open_source)(&job, &p->A);
    while (!solver->plan.stages[solver->plan.current].is_matched)
        solver->plan.current++;
    PM(equip)(&job, solver, &A, false);
    PM(close_source)(&job, &A);
    return job.status ? job.status : PUMICE(solve)(solver, p->b, &p->x, report);
}

TEST(faults_in_matching_and_ilut)
{
    system_matrix A = grid_matrix(6, 5, GENERAL, 1);
    for (int k = 0; k < A.entries; k++)
        A.column[k] = (A.column[k] + 2) % A.rows;
    problem p = problem_with(A, 1, loose(PUMICE_AUTO, PUMICE_AUTO));
    for (begin_trials(LACK_OF_MEMORY, "a zero diagonal"); next_trial();) {
        PUMICE(solver) *solver = NULL;
        pumice_report report = {0};
        CHECK_OK(PUMICE(solver_create)(p.A, &p.opts, &solver, queue));
        magma_int_t status = WITH_FAULT(solve_from_matched_stage(&p, solver, &report));
        PUMICE(solver_destroy)(solver);
        check_outcome(&p, status);
        CHECK(status || report.preconditioner == Magma_ILUT);
    }
}
