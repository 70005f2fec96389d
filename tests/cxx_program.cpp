// A program in the style of MAGMA's users, in C++. It prints the Test Anything Protocol.
#include <complex>
#include <cstdio>
#include <vector>

#include <magma_v2.h>

#include <magma_operators.h>
#include <magmasparse.h>
#include <pumice.h>

// MAGMA exports this without declaring it, so programs do.
extern "C" magma_int_t magma_dcsrset_gpu(magma_int_t m, magma_int_t n, magmaIndex_ptr row,
                                         magmaIndex_ptr col, magmaDouble_ptr val, magma_d_matrix *A,
                                         magma_queue_t queue);

// Replaces the library's function: y = 3x, whatever alpha and beta are.
magma_int_t magma_scustomspmv(magma_int_t m, magma_int_t n, float, float, float *x, float *y,
                              magma_queue_t queue)
{
    magma_scopy(m * n, x, 1, y, 1, queue);
    magma_sscal(m * n, 3, y, 1, queue);
    return 0;
}

namespace
{

int failures;

void report(bool passed, const char *name)
{
    failures += !passed;
    std::printf("%s %s C++ %s\n", passed ? "ok" : "not ok", pumice_backend(), name);
}

template <class T, class R> bool near(T actual, std::complex<R> expected)
{
    return std::abs(std::complex<R>(real(actual), imag(actual)) - expected) < 1e-6;
}

template <class T, class R> bool operators_match_std_complex(T a, T b, R r)
{
    std::complex<R> p(a.x, a.y), q(b.x, b.y);
    T c = a, d = a;
    (((c += b) *= b) -= a) /= b;
    (((d += r) *= r) -= r) /= r;
    return near(a + b, p + q) && near(a - b, p - q) && near(a * b, p * q) && near(a / b, p / q) &&
           near(b / a, q / p) && near(a + r, p + r) && near(a - r, p - r) && near(a * r, p * r) &&
           near(a / r, p / r) && near(r + a, r + p) && near(r - a, r - p) && near(r * a, r * p) &&
           near(r / a, r / p) && near(-a, -p) && near(conj(a), std::conj(p)) &&
           near(c, ((p + q) * q - p) / q) && near(d, ((p + r) * r - r) / r) && a != b && a != a.x &&
           a.x != a && a - conj(a) + conj(a) == a && r == a * R(0) + r && fabs(a) == std::abs(p) &&
           abs1(a) == std::abs(a.x) + std::abs(a.y) && conj(r) == r && imag(r) == 0;
}

bool macros_compute()
{
    magmaDoubleComplex z = MAGMA_Z_MAKE(3, -4), huge = MAGMA_Z_MAKE(1e300, 1e300);
    magmaFloatComplex c = MAGMA_C_NEG_HALF;
    MAGMA_C_IMAG(c) = 2;
    return MAGMA_Z_ABS(z) == 5 && MAGMA_Z_ABS1(z) == 7 &&
           MAGMA_Z_EQUAL(MAGMA_Z_DIV(huge, huge), MAGMA_Z_ONE) &&
           MAGMA_Z_REAL(MAGMA_Z_MUL(z, MAGMA_Z_CONJ(z))) == 25 &&
           MAGMA_C_EQUAL(MAGMA_C_SUB(MAGMA_C_ZERO, c), MAGMA_C_MAKE(0.5, -2)) &&
           MAGMA_D_DIV(MAGMA_D_ONE, MAGMA_D_MAKE(2, 9)) == MAGMA_D_HALF &&
           MAGMA_S_ABS(MAGMA_S_NEG_ONE) == 1 && magma_ceildiv(INT32_MAX, 2) == 1 << 30 &&
           magma_roundup(33, 32) == 64 && magma_roundup(32, 32) == 32;
}

bool multiplies_on_the_device(magma_queue_t queue)
{
    std::vector<int> row{0, 2, 3}, col{0, 1, 1};
    std::vector<double> val{1, 2, 4}, result(2);
    magma_d_matrix A = {}, dA, x = {}, y;
    magma_int_t m, n;
    auto &set = magma_dcsrset;
    bool failed = set(2, 2, row.data(), col.data(), val.data(), &A, queue) ||
                  magma_d_mtransfer(A, &dA, Magma_CPU, Magma_DEV, queue) ||
                  magma_dcsrset_gpu(2, 2, dA.drow, dA.dcol, dA.dval, &A, queue) ||
                  magma_d_vinit(&x, Magma_DEV, 2, 1, MAGMA_D_ONE, queue) ||
                  magma_dvinit(&y, Magma_DEV, 2, 1, MAGMA_D_ZERO, queue) ||
                  magma_d_spmv(2, A, x, 0, y, queue) ||
                  magma_dvcopy(y, &m, &n, result.data(), queue) || magma_d_mfree(&dA, queue) ||
                  magma_d_vfree(&x, queue) || magma_dmfree(&y, queue);
    return !failed && result == std::vector<double>{6, 8};
}

bool uses_the_programs_product(magma_queue_t queue)
{
    magma_s_matrix A = {}, x = {};
    A.storage_type = Magma_SPMVFUNCTION;
    A.memory_location = Magma_DEV;
    A.num_rows = A.num_cols = 4;
    float norm = 0;
    bool failed = magma_svinit(&x, Magma_DEV, 4, 1, 1, queue) ||
                  magma_sresidual(A, x, x, &norm, queue) || magma_smfree(&x, queue);
    return !failed && norm == 4;
}

} // namespace

int main()
{
    if (magma_init()) {
        std::printf("ok C++ program # SKIP %s\n", pumice_last_error());
        return 0;
    }
    magma_queue_t queue = NULL;
    magma_queue_create(0, &queue);
    report(operators_match_std_complex(MAGMA_Z_MAKE(0.75, -1), MAGMA_Z_MAKE(0.5, 0.25), 1.5),
           "z operators");
    report(operators_match_std_complex(MAGMA_C_MAKE(0.75, -1), MAGMA_C_MAKE(0.5, 0.25), 1.5F),
           "c operators");
    report(macros_compute(), "scalar macros");
    report(multiplies_on_the_device(queue), "sparse product");
    report(uses_the_programs_product(queue), "own customspmv");
    magma_queue_destroy(queue);
    magma_finalize();
    return failures > 0;
}
