#include "tests/typed.h"

#include <sys/mman.h>
#include <unistd.h>

#define NRM2 PM_PICK(magma_snrm2, magma_dnrm2, magma_scnrm2, magma_dznrm2)
#define ASUM PM_PICK(magma_sasum, magma_dasum, magma_scasum, magma_dzasum)
#define DOTU PM_PICK(magma_sdot, magma_ddot, magma_cdotu, magma_zdotu)
#define DOTC PM_PICK(magma_sdot, magma_ddot, magma_cdotc, magma_zdotc)
#define REAL_SCAL PM_PICK(magma_sscal, magma_dscal, magma_csscal, magma_zdscal)
#define REAL_ROT PM_PICK(magma_srot, magma_drot, magma_csrot, magma_zdrot)
#define IAMAX PM_JOIN(magma_i, PM_LETTER, amax)
#define IAMIN PM_JOIN(magma_i, PM_LETTER, amin)

/* Empty, within a SIMD group, and enough for threads; then the strided kinds. */
static const struct {
    int n, incx, incy;
} shapes[] = {{0, 1, 1},  {-1, 1, 1},  {1, 1, 1},     {37, 1, 1}, {20011, 1, 1}, {700, 2, 3},
              {33, 1, 2}, {33, -2, 1}, {300, -1, -3}, {5, 0, 1},  {5, 2, 0},     {5, 0, 0}};

/* The gaps between the elements are compared too. */
typedef struct {
    int n, inc, span;
    scalar *host;
    public_scalar *device;
} vector;

static vector vector_of(int n, int inc, scalar *values)
{
    vector v = {n, inc, 1 + (n > 0 ? (n - 1) * (inc < 0 ? -inc : inc) : 0), values, NULL};
    if (!values)
        v.host = random_scalars(v.span);
    v.device = test_copy_to(Magma_DEV, v.host, v.span, sizeof(scalar));
    return v;
}

static scalar *element(const vector *v, int i)
{
    return &v->host[v->inc < 0 ? (i + 1 - v->n) * v->inc : i * v->inc];
}

static void make_pair(int shape, vector *x, vector *y)
{
    describe_case("n %d, incx %d, incy %d", shapes[shape].n, shapes[shape].incx,
                  shapes[shape].incy);
    *x = vector_of(shapes[shape].n, shapes[shape].incx, NULL);
    *y = vector_of(shapes[shape].n, shapes[shape].incy, NULL);
}

static void check_pair(const vector *x, const vector *y, double tolerance)
{
    const scalar *new_x = test_copy_from(Magma_DEV, x->device, x->span, sizeof(scalar));
    const scalar *new_y = test_copy_from(Magma_DEV, y->device, y->span, sizeof(scalar));
    for (int i = 0; i < x->span; i++)
        CHECK_AT_MOST(distance(new_x[i], x->host[i]), tolerance);
    for (int i = 0; i < y->span; i++)
        CHECK_AT_MOST(distance(new_y[i], y->host[i]), tolerance);
    CHECK_OK(pumice_take_status());
}

TEST(scal_scales_for_positive_increments)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        vector x, y;
        make_pair(k, &x, &y);
        scalar alpha = random_scalar();
        MAGMA(scal)(x.n, to_public(alpha), x.device, x.inc, queue);
        REAL_SCAL(y.n, -0.75F, y.device, y.inc, queue);
        for (int i = 0; i < x.n; i++) {
            *element(&x, i) *= x.inc > 0 ? alpha : 1;
            *element(&y, i) *= y.inc > 0 ? -0.75F : 1;
        }
        check_pair(&x, &y, 4 * REAL_EPSILON);
    }
}

TEST(axpy_adds_a_multiple)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        vector x, y;
        make_pair(k, &x, &y);
        scalar alpha = random_scalar();
        MAGMA(axpy)(x.n, to_public(alpha), x.device, x.inc, y.device, y.inc, queue);
        for (int i = 0; i < x.n; i++)
            *element(&y, i) += alpha * *element(&x, i);
        check_pair(&x, &y, 20 * REAL_EPSILON);
    }
}

TEST(copy_is_exact)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        vector x, y;
        make_pair(k, &x, &y);
        MAGMA(copy)(x.n, x.device, x.inc, y.device, y.inc, queue);
        for (int i = 0; i < x.n; i++)
            *element(&y, i) = *element(&x, i);
        check_pair(&x, &y, 0);
    }
}

TEST(swap_is_exact)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        vector x, y;
        make_pair(k, &x, &y);
        (k % 2 ? MAGMA(swap) : PM_JOIN(magmablas_, PM_LETTER, swap))(x.n, x.device, x.inc, y.device,
                                                                     y.inc, queue);
        for (int i = 0; i < x.n; i++) {
            scalar old_x = *element(&x, i);
            *element(&x, i) = *element(&y, i);
            *element(&y, i) = old_x;
        }
        check_pair(&x, &y, 0);
    }
}

static void rotate_on_host(const vector *x, const vector *y, real c, exact s)
{
    for (int i = 0; i < x->n; i++) {
        exact old_x = *element(x, i);
        exact old_y = *element(y, i);
        *element(x, i) = (scalar)(c * old_x + s * old_y);
        *element(y, i) = (scalar)(c * old_y - conjl(s) * old_x);
    }
}

TEST(rot_rotates_by_a_complex_or_real_sine)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        vector x, y;
        make_pair(k, &x, &y);
        scalar sine = make_scalar(0.5F, 0.625F);
        MAGMA(rot)(x.n, x.device, x.inc, y.device, y.inc, 0.5F, to_public(sine), queue);
        rotate_on_host(&x, &y, 0.5F, sine);
        REAL_ROT(x.n, x.device, x.inc, y.device, y.inc, 0.75F, -0.625F, queue);
        rotate_on_host(&x, &y, 0.75F, -0.625F);
        check_pair(&x, &y, 20 * REAL_EPSILON);
    }
}

TEST(sums_match_extended_precision)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        vector x, y;
        make_pair(k, &x, &y);
        exact dotu = 0, dotc = 0;
        long double squares = 0, magnitudes = 0;
        for (int i = 0; i < x.n; i++) {
            exact a = *element(&x, i);
            dotu += a * *element(&y, i);
            dotc += conjl(a) * *element(&y, i);
            squares += creall(conjl(a) * a);
            magnitudes += x.inc > 0 ? fabsl(creall(a)) + fabsl(cimagl(a)) : 0;
        }
        double tolerance = 8 * REAL_EPSILON * (double)pm_max(x.n, 0);
        CHECK_AT_MOST(
            distance(from_public(DOTU(x.n, x.device, x.inc, y.device, y.inc, queue)), dotu),
            tolerance);
        CHECK_AT_MOST(
            distance(from_public(DOTC(x.n, x.device, x.inc, y.device, y.inc, queue)), dotc),
            tolerance);
        CHECK_AT_MOST(distance(ASUM(x.n, x.device, x.inc, queue), magnitudes), 8 * tolerance);
        CHECK_AT_MOST(distance(NRM2(x.n, x.device, x.inc, queue), sqrtl(squares)),
                      10 * REAL_EPSILON * sqrt((double)squares));
    }
}

TEST(nrm2_holds_at_every_scale)
{
    enum { N = 100 };
    int widest = PM_DOUBLE ? 1016 : 120;
    /* Some straddle the limits between the three sums of the norm. */
    static const int exponents[] = {-1016, -600, -512, -510, -120, -70, 0,
                                    70,    120,  486,  487,  600,  1016};
    for (int k = 0; k < COUNT(exponents); k++) {
        if (exponents[k] < -widest || exponents[k] > widest)
            continue;
        describe_case("scale 2^%d", exponents[k]);
        scalar *values = random_scalars(N);
        long double squares = 0;
        for (int i = 0; i < N; i++) {
            values[i] *= (real)ldexp(1, exponents[k]);
            squares += powl(ldexpl(cabsl((exact)values[i]), -exponents[k]), 2);
        }
        double norm = NRM2(N, vector_of(N, 1, values).device, 1, queue);
        CHECK_AT_MOST(distance(ldexp(norm, -exponents[k]), sqrtl(squares)),
                      10 * REAL_EPSILON * sqrt((double)squares));
    }
}

TEST(nrm2_mixes_extremes_and_keeps_nan_and_inf)
{
    scalar values[] = {REAL_MIN, REAL_MAX / 2, 1, INFINITY, NAN};
    public_scalar *x = vector_of(COUNT(values), 1, values).device;
    CHECK(NRM2(1, x, 1, queue) == REAL_MIN);
    CHECK_AT_MOST(distance(NRM2(3, x, 1, queue) / (REAL_MAX / 2), 1), 2 * REAL_EPSILON);
    CHECK(isinf(NRM2(4, x, 1, queue)));
    CHECK(isnan(NRM2(5, x, 1, queue)));
}

static real abs1(scalar a)
{
    return (real)(fabs(real_part(a)) + fabs(imag_part(a)));
}

TEST(iamax_and_iamin_give_the_first_extreme)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        vector x, ties;
        make_pair(k, &x, &ties);
        for (int i = 0; i < ties.span; i++)
            ties.host[i] = make_scalar((real)(random_below(99) - 49), (real)random_below(3));
        ties = vector_of(ties.n, ties.inc, ties.host);
        for (const vector *v = &x; v; v = v == &x ? &ties : NULL) {
            int largest = 0, smallest = 0;
            for (int i = 0; i < v->n; i++) {
                largest = abs1(*element(v, i)) > abs1(*element(v, largest)) ? i : largest;
                smallest = abs1(*element(v, i)) < abs1(*element(v, smallest)) ? i : smallest;
            }
            bool empty = v->n <= 0 || v->inc <= 0;
            CHECK_EQUAL(IAMAX(v->n, v->device, v->inc, queue), empty ? 0 : largest + 1);
            CHECK_EQUAL(IAMIN(v->n, v->device, v->inc, queue), empty ? 0 : smallest + 1);
        }
    }
}

TEST(iamax_and_iamin_rank_zero_inf_and_nan)
{
    scalar values[] = {0, 0, -INFINITY, INFINITY, NAN, NAN};
    public_scalar *x = vector_of(COUNT(values), 1, values).device;
    CHECK_EQUAL(IAMAX(2, x, 1, queue), 1);
    CHECK_EQUAL(IAMAX(4, x, 1, queue), 3);
    CHECK_EQUAL(IAMIN(2, x + 2, 1, queue), 1);
    CHECK_EQUAL(IAMAX(6, x, 1, queue), 5);
    CHECK_EQUAL(IAMIN(6, x, 1, queue), 5);
}

TEST(strided_calls_stop_at_the_last_element)
{
    if (on_gpu())
        skip_test("guard pages need host memory");
    enum { N = 33, INC = 2 };
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && !mprotect(pages + page, page, PROT_NONE));
    public_scalar *x = (public_scalar *)(pages + page) - (1 + (N - 1) * INC);
    for (pm_index i = 0; i < N; i++)
        x[i * INC] = to_public(1);
    MAGMA(scal)(N, to_public(2), x, INC, queue);
    CHECK(from_public(DOTC(N, x, INC, x, INC, queue)) == 4 * N);
    CHECK(ASUM(N, x, INC, queue) == 2 * N && IAMAX(N, x, INC, queue) == 1);
    CHECK_AT_MOST(distance(NRM2(N, x, INC, queue), 2 * sqrt(N)), 20 * REAL_EPSILON);
    munmap(pages, 2 * page);
}

TEST(blas1_reports_a_null_vector)
{
    vector x = vector_of(3, 1, NULL);
    CHECK(isnan(NRM2(3, NULL, 1, queue)));
    CHECK_EQUAL(pumice_take_status(), MAGMA_ERR_INVALID_PTR);
    CHECK_EQUAL(IAMAX(3, NULL, 1, queue), 0);
    CHECK_EQUAL(pumice_take_status(), MAGMA_ERR_INVALID_PTR);
    MAGMA(copy)(3, NULL, 1, x.device, 1, queue);
    CHECK_EQUAL(pumice_take_status(), MAGMA_ERR_INVALID_PTR);
    CHECK_MESSAGE("copy: a vector of 3 elements is NULL");
    MAGMA(axpy)(3, to_public(0), NULL, 1, x.device, 1, queue);
    check_pair(&x, &x, 0);
}
