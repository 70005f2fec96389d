/* The words for a plan, which become the report's `choice`. */
#include "solvers/automatic.h"
#include "solvers/catalogue.h"

#include <stdarg.h>
#include <stdio.h>

void PM(tell)(pm_plan *plan, const char *format, ...)
{
    size_t used = strlen(plan->story);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(plan->story + used, sizeof plan->story - used, format, arguments);
    va_end(arguments);
}

pumice_stage PM(describe_stage)(const pm_stage *stage)
{
    pumice_stage described = {stage->method,
                              stage->preconditioner ? stage->preconditioner : Magma_NONE, ""};
    snprintf(described.name, sizeof described.name, "%s%s%s", PM(method_name)(stage->method),
             stage->label ? " with " : "", stage->label ? stage->label : "");
    return described;
}

static void tell_stage(pm_plan *plan)
{
    PM(tell)(plan, "%s", PM(describe_stage)(&plan->stages[plan->current]).name);
}

void PM(tell_first_stage)(pm_plan *plan)
{
    if (*plan->story)
        PM(tell)(plan, ": ");
    tell_stage(plan);
}

void PM(advance_plan)(pm_plan *plan, const char *fate)
{
    PM(tell)(plan, " %s", fate);
    if (++plan->current == plan->count)
        return;
    PM(tell)(plan, ", then ");
    tell_stage(plan);
}

void PM(tell_properties)(pm_plan *plan, const pm_survey *A)
{
    if (!A->is_known) {
        PM(tell)(plan, "A is a function");
        return;
    }
    PM(tell)(plan, "A is %s, with ",
             A->hermitian && PM_COMPLEX     ? "Hermitian"
             : A->symmetric || A->hermitian ? "symmetric"
                                            : "not symmetric");
    if (A->zero)
        PM(tell)(plan, "%lld zero%s on its diagonal", (long long)A->zero, A->zero > 1 ? "s" : "");
    else
        PM(tell)(plan, "a %s diagonal",
                 A->positive == A->rows                 ? "positive"
                 : A->negative == A->rows               ? "negative"
                 : A->positive + A->negative == A->rows ? "mixed"
                                                        : "complex");
}
