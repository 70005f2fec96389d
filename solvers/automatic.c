#include "solvers/automatic.h"

#include "solvers/catalogue.h"

#include <stdio.h>
#include <string.h>

enum { REFINEMENT_CYCLE = 8 };

static void add(pm_plan *plan, pm_stage stage)
{
    plan->stages[plan->count++] = stage;
}

/* The refinement's steps are combined as in GMRES, so none of them can make things worse. */
static pm_plan plan_refinement(pm_stage stage)
{
    pm_plan plan = {0};
    bool unnamed = !stage.preconditioner || stage.preconditioner == Magma_NONE ||
                   stage.preconditioner == PUMICE_AUTO;
    stage.preconditioner = unnamed ? Magma_PGMRES : stage.preconditioner;
    stage.restart = REFINEMENT_CYCLE;
    add(&plan, stage);
    stage.format = Magma_DOUBLE;
    if (PM_DOUBLE && PM(is_inner_solver)(stage.preconditioner))
        add(&plan, stage);
    return plan;
}

pm_plan PM(plan)(PM_UNUSED const pm_job *job, pm_stage asked, const pm_survey *A, int columns)
{
    if (asked.method == Magma_ITERREF)
        return plan_refinement(asked);
    pm_plan plan = {0};
    bool definite = A->hermitian && (A->positive == A->rows || A->negative == A->rows);
    if (asked.method == PUMICE_AUTO)
        asked.method = A->rows != columns ? Magma_LSQR
                       : definite         ? Magma_CG
                       : A->hermitian     ? Magma_BICGSTAB
                                          : Magma_GMRES;
    if (asked.preconditioner == PUMICE_AUTO)
        asked.preconditioner =
            A->zero || !A->is_known || A->rows != columns ? Magma_NONE : Magma_JACOBI;
    add(&plan, asked);
    return plan;
}

void PM(advance_plan)(pm_plan *plan, const char *cause)
{
    size_t used = strlen(plan->story);
    snprintf(plan->story + used, sizeof plan->story - used, "%s", cause);
    plan->current++;
}
