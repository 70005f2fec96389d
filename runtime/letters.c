/* Between MAGMA's constants and the words and letters that LAPACK takes. */
#include "runtime/error.h"

#include <magma_letters.h>
#include <string.h>

static const struct {
    const char *kind;
    int constant;
    const char *word;
    const char *letters; /* all that stand for the constant */
} meanings[] = {
    {"bool", MagmaFalse, "No", "Nn"},
    {"bool", MagmaTrue, "Yes", "Yy"},
    {"order", MagmaRowMajor, "Row", "Rr"},
    {"order", MagmaColMajor, "Column", "Cc"},
    {"trans", MagmaNoTrans, "No transpose", "Nn"},
    {"trans", MagmaTrans, "Transpose", "Tt"},
    {"trans", MagmaConjTrans, "Conjugate transpose", "Cc"},
    {"uplo", MagmaUpper, "Upper", "Uu"},
    {"uplo", MagmaLower, "Lower", "Ll"},
    {"uplo", MagmaFull, "General", ""},
    {"uplo", MagmaHessenberg, "Hessenberg", ""},
    {"diag", MagmaNonUnit, "Non-unit", "Nn"},
    {"diag", MagmaUnit, "Unit", "Uu"},
    {"side", MagmaLeft, "Left", "Ll"},
    {"side", MagmaRight, "Right", "Rr"},
    {"side", MagmaBothSides, "Both", "Bb"},
    {"norm", MagmaOneNorm, "1 norm", "1Oo"},
    {"norm", MagmaTwoNorm, "2 norm", "2"},
    {"norm", MagmaFrobeniusNorm, "Frobenius norm", "FEfe"},
    {"norm", MagmaInfNorm, "Infinity norm", "Ii"},
    {"norm", MagmaMaxNorm, "Maximum norm", "Mm"},
    {"dist", MagmaDistUniform, "Uniform", "Uu"},
    {"dist", MagmaDistSymmetric, "Symmetric", "Ss"},
    {"dist", MagmaDistNormal, "Normal", "Nn"},
    {"vec", MagmaNoVec, "No vectors", "Nn"},
    {"vec", MagmaVec, "Vectors needed", "Vv"},
    {"vec", MagmaIVec, "I", "Ii"},
    {"vec", MagmaAllVec, "All", "Aa"},
    {"vec", MagmaSomeVec, "Some", "Ss"},
    {"vec", MagmaOverwriteVec, "Overwrite", "Oo"},
    {"vec", MagmaBacktransVec, "Backtransform", "Bb"},
    {"range", MagmaRangeAll, "All", "Aa"},
    {"range", MagmaRangeV, "V", "Vv"},
    {"range", MagmaRangeI, "I", "Ii"},
    {"vect", MagmaQ, "Q", "Qq"},
    {"vect", MagmaP, "P", "Pp"},
    {"direct", MagmaForward, "Forward", "Ff"},
    {"direct", MagmaBackward, "Backward", "Bb"},
    {"storev", MagmaColumnwise, "Columnwise", "Cc"},
    {"storev", MagmaRowwise, "Rowwise", "Rr"},
};

enum { MEANINGS = sizeof meanings / sizeof *meanings };

/* A NULL kind stands for any. */
static const char *word_of(const char *kind, int constant)
{
    for (int k = 0; k < MEANINGS; k++)
        if (meanings[k].constant == constant && (!kind || !strcmp(meanings[k].kind, kind)))
            return meanings[k].word;
    pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "%d is no %s constant that LAPACK has a word for", constant,
            kind ? kind : "MAGMA");
    return "";
}

static int constant_of(const char *kind, char letter)
{
    for (int k = 0; letter && k < MEANINGS; k++)
        if (!strcmp(meanings[k].kind, kind) && strchr(meanings[k].letters, letter))
            return meanings[k].constant;
    if (!strcmp(kind, "uplo"))
        return MagmaFull;
    pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "the letter '%c' stands for no %s constant", letter, kind);
    return 0;
}

const char *lapack_const_str(int constant)
{
    return word_of(NULL, constant);
}

const char *lapack_bool_const(magma_bool_t constant)
{
    return word_of("bool", constant);
}

magma_bool_t magma_bool_const(char letter)
{
    return constant_of("bool", letter);
}

const char *lapack_order_const(magma_order_t constant)
{
    return word_of("order", constant);
}

magma_order_t magma_order_const(char letter)
{
    return constant_of("order", letter);
}

const char *lapack_trans_const(magma_trans_t constant)
{
    return word_of("trans", constant);
}

magma_trans_t magma_trans_const(char letter)
{
    return constant_of("trans", letter);
}

const char *lapack_uplo_const(magma_uplo_t constant)
{
    return word_of("uplo", constant);
}

magma_uplo_t magma_uplo_const(char letter)
{
    return constant_of("uplo", letter);
}

const char *lapack_diag_const(magma_diag_t constant)
{
    return word_of("diag", constant);
}

magma_diag_t magma_diag_const(char letter)
{
    return constant_of("diag", letter);
}

const char *lapack_side_const(magma_side_t constant)
{
    return word_of("side", constant);
}

magma_side_t magma_side_const(char letter)
{
    return constant_of("side", letter);
}

const char *lapack_norm_const(magma_norm_t constant)
{
    return word_of("norm", constant);
}

magma_norm_t magma_norm_const(char letter)
{
    return constant_of("norm", letter);
}

const char *lapack_dist_const(magma_dist_t constant)
{
    return word_of("dist", constant);
}

magma_dist_t magma_dist_const(char letter)
{
    return constant_of("dist", letter);
}

const char *lapack_vec_const(magma_vec_t constant)
{
    return word_of("vec", constant);
}

magma_vec_t magma_vec_const(char letter)
{
    return constant_of("vec", letter);
}

const char *lapack_range_const(magma_range_t constant)
{
    return word_of("range", constant);
}

magma_range_t magma_range_const(char letter)
{
    return constant_of("range", letter);
}

const char *lapack_vect_const(magma_vect_t constant)
{
    return word_of("vect", constant);
}

magma_vect_t magma_vect_const(char letter)
{
    return constant_of("vect", letter);
}

const char *lapack_direct_const(magma_direct_t constant)
{
    return word_of("direct", constant);
}

magma_direct_t magma_direct_const(char letter)
{
    return constant_of("direct", letter);
}

const char *lapack_storev_const(magma_storev_t constant)
{
    return word_of("storev", constant);
}

magma_storev_t magma_storev_const(char letter)
{
    return constant_of("storev", letter);
}
