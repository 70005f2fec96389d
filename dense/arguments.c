#include "dense/arguments.h"

#include "runtime/error.h"

void pm_check_that(pm_arguments *check, int position, const char *name, pm_index value, bool holds,
                   const char *rule)
{
    if (!holds && !check->info)
        check->info = pm_fail(-position, "%s: argument %d, %s, is %lld but must be %s", check->call,
                              position, name, (long long)value, rule);
}

void pm_check_at_least(pm_arguments *check, int position, const char *name, pm_index value,
                       pm_index least)
{
    if (value < least && !check->info)
        check->info = pm_fail(-position, "%s: argument %d, %s, is %lld but must be at least %lld",
                              check->call, position, name, (long long)value, (long long)least);
}

void pm_check_pointer(pm_arguments *check, int position, const char *name, const void *pointer,
                      bool is_used)
{
    if (is_used && !pointer && !check->info)
        check->info =
            pm_fail(-position, "%s: argument %d, %s, is NULL", check->call, position, name);
}

void pm_check_trans(pm_arguments *check, int position, magma_trans_t trans)
{
    PM_CHECK_THAT(check, position, trans,
                  trans == MagmaNoTrans || trans == MagmaTrans || trans == MagmaConjTrans,
                  "MagmaNoTrans, MagmaTrans or MagmaConjTrans");
}

void pm_check_uplo(pm_arguments *check, int position, magma_uplo_t uplo)
{
    PM_CHECK_THAT(check, position, uplo, uplo == MagmaUpper || uplo == MagmaLower,
                  "MagmaUpper or MagmaLower");
}

void pm_check_part(pm_arguments *check, int position, magma_uplo_t uplo)
{
    PM_CHECK_THAT(check, position, uplo,
                  uplo == MagmaUpper || uplo == MagmaLower || uplo == MagmaFull,
                  "MagmaUpper, MagmaLower or MagmaFull");
}

void pm_check_diag(pm_arguments *check, int position, magma_diag_t diag)
{
    PM_CHECK_THAT(check, position, diag, diag == MagmaNonUnit || diag == MagmaUnit,
                  "MagmaNonUnit or MagmaUnit");
}

void pm_check_side(pm_arguments *check, int position, magma_side_t side)
{
    PM_CHECK_THAT(check, position, side, side == MagmaLeft || side == MagmaRight,
                  "MagmaLeft or MagmaRight");
}
