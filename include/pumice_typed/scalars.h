/* Functions of one precision's scalars; see each_precision.h. */

/* True if either part is. */
int PUMICE_NAME(magma_, _isnan)(PUMICE_T a);
int PUMICE_NAME(magma_, _isinf)(PUMICE_T a);
int PUMICE_NAME(magma_, _isnan_inf)(PUMICE_T a);

PUMICE_T PUMICE_NAME(magma_, sqrt)(PUMICE_T a);

/* A workspace size as a scalar that is not smaller. */
PUMICE_T PUMICE_NAME(magma_, make_lwork)(magma_int_t lwork);

#if PUMICE_IS_COMPLEX
/* What the MAGMA_C_ and MAGMA_Z_ macros call. */

PUMICE_INLINE PUMICE_T PUMICE_NAME(pumice_, _add)(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x + b.x, a.y + b.y);
}

PUMICE_INLINE PUMICE_T PUMICE_NAME(pumice_, _sub)(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x - b.x, a.y - b.y);
}

PUMICE_INLINE PUMICE_T PUMICE_NAME(pumice_, _mul)(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* Never squares a part of b, which could overflow (R. L. Smith, CACM 5, 1962). */
PUMICE_INLINE PUMICE_T PUMICE_NAME(pumice_, _div)(PUMICE_T a, PUMICE_T b)
{
    if (fabs(b.x) < fabs(b.y)) {
        a = PUMICE_PAIR(PUMICE_T, PUMICE_R, a.y, -a.x);
        b = PUMICE_PAIR(PUMICE_T, PUMICE_R, b.y, -b.x);
    }
    PUMICE_R ratio = b.y / b.x;
    PUMICE_R divisor = b.x + b.y * ratio;
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, (a.x + a.y * ratio) / divisor,
                       (a.y - a.x * ratio) / divisor);
}

PUMICE_INLINE bool PUMICE_NAME(pumice_, _equal)(PUMICE_T a, PUMICE_T b)
{
    return a.x == b.x && a.y == b.y;
}

PUMICE_INLINE PUMICE_T PUMICE_NAME(pumice_, _negate)(PUMICE_T a)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, -a.x, -a.y);
}

PUMICE_INLINE PUMICE_T PUMICE_NAME(pumice_, _conj)(PUMICE_T a)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x, -a.y);
}

PUMICE_INLINE PUMICE_R PUMICE_PICK(, , magma_cabsf, magma_cabs)(PUMICE_T a)
{
    return PUMICE_PICK(, , hypotf, hypot)(a.x, a.y);
}

PUMICE_INLINE PUMICE_R PUMICE_NAME(pumice_, _abs1)(PUMICE_T a)
{
    return (PUMICE_R)(fabs(a.x) + fabs(a.y));
}
#endif
