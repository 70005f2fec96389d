/* The C++ operators of one precision; see each_precision.h. */

#if !PUMICE_IS_COMPLEX

PUMICE_INLINE PUMICE_R real(PUMICE_T a)
{
    return a;
}

PUMICE_INLINE PUMICE_R imag(PUMICE_T)
{
    return 0;
}

PUMICE_INLINE PUMICE_T conj(PUMICE_T a)
{
    return a;
}

PUMICE_INLINE PUMICE_R abs1(PUMICE_T a)
{
    return fabs(a);
}

#else

PUMICE_INLINE PUMICE_R real(PUMICE_T a)
{
    return a.x;
}

PUMICE_INLINE PUMICE_R imag(PUMICE_T a)
{
    return a.y;
}

PUMICE_INLINE PUMICE_T conj(PUMICE_T a)
{
    return PUMICE_NAME(pumice_, _conj)(a);
}

PUMICE_INLINE PUMICE_R fabs(PUMICE_T a)
{
    return PUMICE_PICK(, , magma_cabsf, magma_cabs)(a);
}

PUMICE_INLINE PUMICE_R abs1(PUMICE_T a)
{
    return PUMICE_NAME(pumice_, _abs1)(a);
}

PUMICE_INLINE PUMICE_T operator-(PUMICE_T a)
{
    return PUMICE_NAME(pumice_, _negate)(a);
}

PUMICE_INLINE PUMICE_T operator+(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_NAME(pumice_, _add)(a, b);
}

PUMICE_INLINE PUMICE_T operator+(PUMICE_T a, PUMICE_R b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x + b, a.y);
}

PUMICE_INLINE PUMICE_T operator+(PUMICE_R a, PUMICE_T b)
{
    return b + a;
}

PUMICE_INLINE PUMICE_T &operator+=(PUMICE_T &a, PUMICE_T b)
{
    return a = a + b;
}

PUMICE_INLINE PUMICE_T &operator+=(PUMICE_T &a, PUMICE_R b)
{
    return a = a + b;
}

PUMICE_INLINE PUMICE_T operator-(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_NAME(pumice_, _sub)(a, b);
}

PUMICE_INLINE PUMICE_T operator-(PUMICE_T a, PUMICE_R b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x - b, a.y);
}

PUMICE_INLINE PUMICE_T operator-(PUMICE_R a, PUMICE_T b)
{
    return -b + a;
}

PUMICE_INLINE PUMICE_T &operator-=(PUMICE_T &a, PUMICE_T b)
{
    return a = a - b;
}

PUMICE_INLINE PUMICE_T &operator-=(PUMICE_T &a, PUMICE_R b)
{
    return a = a - b;
}

PUMICE_INLINE PUMICE_T operator*(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_NAME(pumice_, _mul)(a, b);
}

PUMICE_INLINE PUMICE_T operator*(PUMICE_T a, PUMICE_R b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x * b, a.y * b);
}

PUMICE_INLINE PUMICE_T operator*(PUMICE_R a, PUMICE_T b)
{
    return b * a;
}

PUMICE_INLINE PUMICE_T &operator*=(PUMICE_T &a, PUMICE_T b)
{
    return a = a * b;
}

PUMICE_INLINE PUMICE_T &operator*=(PUMICE_T &a, PUMICE_R b)
{
    return a = a * b;
}

PUMICE_INLINE PUMICE_T operator/(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_NAME(pumice_, _div)(a, b);
}

PUMICE_INLINE PUMICE_T operator/(PUMICE_T a, PUMICE_R b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a.x / b, a.y / b);
}

PUMICE_INLINE PUMICE_T operator/(PUMICE_R a, PUMICE_T b)
{
    return PUMICE_PAIR(PUMICE_T, PUMICE_R, a, 0) / b;
}

PUMICE_INLINE PUMICE_T &operator/=(PUMICE_T &a, PUMICE_T b)
{
    return a = a / b;
}

PUMICE_INLINE PUMICE_T &operator/=(PUMICE_T &a, PUMICE_R b)
{
    return a = a / b;
}

PUMICE_INLINE bool operator==(PUMICE_T a, PUMICE_T b)
{
    return PUMICE_NAME(pumice_, _equal)(a, b);
}

PUMICE_INLINE bool operator==(PUMICE_T a, PUMICE_R b)
{
    return a.x == b && a.y == 0;
}

PUMICE_INLINE bool operator==(PUMICE_R a, PUMICE_T b)
{
    return b == a;
}

PUMICE_INLINE bool operator!=(PUMICE_T a, PUMICE_T b)
{
    return !(a == b);
}

PUMICE_INLINE bool operator!=(PUMICE_T a, PUMICE_R b)
{
    return !(a == b);
}

PUMICE_INLINE bool operator!=(PUMICE_R a, PUMICE_T b)
{
    return !(a == b);
}

#endif
