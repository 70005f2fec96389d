/* QR, QL and LQ, their Q, and least squares. Q is always LAPACK's reading of the reflectors. */
#include "tests/dense.h"

/* The last has more than one panel of reflectors. */
static const shape shapes[] = {{1, 1}, {9, 9}, {75, 32}, {32, 75}, {1, 5}, {281, 270}};

static int formula_work(int m, int n)
{
    int nb = PM_JOIN(magma_get_, PM_LETTER, geqlf_nb)(m, n);
    return (int)pm_max(pm_max(m, n), (pm_index)2 * nb) * nb;
}

/* The rows or columns of a factored matrix that hold the reflectors. */
static pm_view reflectors_in(pm_form form, pm_view F)
{
    int k = pm_diagonal_length(F);
    return form == PM_FORM_LQ ? BLOCK(F, 0, 0, k, F.columns)
                              : BLOCK(F, 0, form == PM_FORM_QL ? F.columns - k : 0, F.rows, k);
}

static pm_view lapack_q(pm_form form, pm_view F, const public_scalar *tau)
{
    pm_view V = reflectors_in(form, F);
    int k = pm_diagonal_length(V);
    int order = (int)pm_max(V.rows, V.columns);
    pm_view Q = zeros(order, order);
    int lwork = formula_work(order, order);
    int info = 0;
    LAPACK(lacpy)("A", &V.rows, &V.columns, V.data, &V.ld,
                  (void *)at(Q, 0, form == PM_FORM_QL ? order - k : 0), &Q.ld);
    (form == PM_FORM_QR   ? LAPACK(BY_FIELD(orgqr, ungqr))
     : form == PM_FORM_QL ? LAPACK(BY_FIELD(orgql, ungql))
                          : LAPACK(BY_FIELD(orglq, unglq)))(&order, &order, &k, Q.data, &Q.ld, tau,
                                                            work_array(lwork), &lwork, &info);
    CHECK_OK(info);
    return Q;
}

static pm_view factored(route way, pm_form form, pm_view A, public_scalar *tau)
{
    pm_view F = placed(way, A);
    int lwork = formula_work(A.rows, A.columns);
    if (form == PM_FORM_QR && way == ON_DEVICE)
        CHECK_OK(MAGMA(geqrf2_gpu)(F.rows, F.columns, F.data, F.ld, tau, NULL));
    else
        CHECK_OK((form == PM_FORM_QR   ? MAGMA(geqrf)
                  : form == PM_FORM_QL ? MAGMA(geqlf)
                                       : FORM(way, gelqf))(F.rows, F.columns, F.data, F.ld, tau,
                                                           work_array(lwork), lwork, NULL));
    return fetched(way, F);
}

static void check_factorization(route way, pm_form form, pm_view A)
{
    public_scalar *tau = work_array(pm_diagonal_length(A));
    pm_view F = factored(way, form, A, tau);
    pm_view Q = lapack_q(form, F, tau);
    int shift = form == PM_FORM_QL ? A.rows - A.columns : 0;
    FILL(F, is_in(form == PM_FORM_QR ? MagmaUpper : MagmaLower, i, j + shift) ? *at(F, i, j) : 0);
    pm_view expected = form == PM_FORM_LQ ? product(A, adjoint(Q)) : product(adjoint(Q), A);
    CHECK_AT_MOST(ratio(F, expected, A.columns * norm(A)), LIMIT);
    CHECK_AT_MOST(orthogonality_ratio(Q), LIMIT);
}

TEST(dense_geqrf_geqlf_and_gelqf)
{
    for (int c = 0; c < ROUTES * 3 * COUNT(shapes); c++) {
        int rest = c;
        route way = take_route(choose(&rest, ROUTES));
        pm_form form = (pm_form)choose(&rest, 3);
        describe_case("%d x %d, form %d, route %d", shapes[rest].m, shapes[rest].n, form, way);
        if (form != PM_FORM_QL || way != ON_DEVICE)
            check_factorization(way, form, random_dense(shapes[rest].m, shapes[rest].n));
    }
}

TEST(dense_geqlf_at_extreme_scales)
{
    static const real scales[] = {REAL_MIN / REAL_EPSILON, 0, REAL_MAX * REAL_EPSILON};
    for (int c = 0; c < 2 * COUNT(scales); c++) {
        describe_case("scale %g, route %d", scales[c / 2], c % 2);
        pm_view A = random_dense(150, 70);
        check_factorization(take_route(c % 2), PM_FORM_QL, combination(scales[c / 2], A, 0, A));
    }
}

/* Some of its reflectors are the identity, with tau = 0. */
static pm_view with_zero_lines(int m, int n)
{
    pm_view A = random_dense(m, n);
    FILL(A, m > 1 && (j % (n - 1) == 0 || i == 0) ? 0 : *at(A, i, j));
    return A;
}

static void check_products_with_q(route way, pm_form form, pm_view A)
{
    enum { OTHER = 11 };
    int k = pm_diagonal_length(A);
    public_scalar *tau = work_array(k);
    pm_view F = factored(way, form, A, tau);
    pm_view Q = lapack_q(form, F, tau);
    pm_view V = placed(way, copy_of(reflectors_in(form, F)));
    for (int c = 0; c < 4; c++) {
        magma_side_t side = sides[c % 2];
        magma_trans_t trans = c / 2 ? ADJOINT : MagmaNoTrans;
        pm_view C = side == MagmaLeft ? random_dense(Q.rows, OTHER) : random_dense(OTHER, Q.rows);
        pm_view D = placed(way, C);
        if (way == ON_DEVICE)
            CHECK_OK(MAGMA(BY_FIELD(ormqr_gpu, unmqr_gpu))(
                side, trans, D.rows, D.columns, k, V.data, V.ld, tau, D.data, D.ld,
                work_array(OTHER), OTHER, NULL, 1, NULL));
        else
            CHECK_OK((form == PM_FORM_QR ? MAGMA(BY_FIELD(ormqr, unmqr))
                      : form == PM_FORM_QL
                          ? MAGMA(BY_FIELD(ormql, unmql))
                          : MAGMA(BY_FIELD(ormlq, unmlq)))(side, trans, D.rows, D.columns, k,
                                                           V.data, V.ld, tau, D.data, D.ld,
                                                           work_array(OTHER), OTHER, NULL));
        pm_view expected = side == MagmaLeft ? product(op(trans, Q), C) : product(C, op(trans, Q));
        CHECK_AT_MOST(ratio(fetched(way, D), expected, Q.rows * norm(C)), LIMIT);
    }
}

TEST(dense_unmqr_unmql_and_unmlq)
{
    for (int c = 0; c < ROUTES * 3 * COUNT(shapes); c++) {
        int rest = c;
        route way = take_route(choose(&rest, ROUTES));
        pm_form form = (pm_form)choose(&rest, 3);
        describe_case("%d x %d, form %d, route %d", shapes[rest].m, shapes[rest].n, form, way);
        if (form == PM_FORM_QR || way != ON_DEVICE)
            check_products_with_q(way, form, with_zero_lines(shapes[rest].m, shapes[rest].n));
    }
}

TEST(dense_ungqr)
{
    for (int c = 0; c < ROUTES * COUNT(shapes); c++) {
        route way = take_route(c % ROUTES);
        shape s = shapes[c / ROUTES];
        describe_case("%d x %d, route %d", s.m, s.n, way);
        int k = (int)pm_min(s.m, s.n);
        int n = (k + s.m) / 2;
        public_scalar *tau = work_array(k);
        pm_view F = factored(way, PM_FORM_QR, with_zero_lines(s.m, s.n), tau);
        pm_view Q = zeros(s.m, n);
        FILL(Q, j < k && i > j ? *at(F, i, j) : NAN);
        Q = placed(way, Q);
        if (way != ON_DEVICE && s.m % 2)
            CHECK_OK(MAGMA(BY_FIELD(orgqr2, ungqr2))(s.m, n, k, Q.data, Q.ld, tau, NULL));
        else
            CHECK_OK(BY_FIELD(FORM(way, orgqr), FORM(way, ungqr))(s.m, n, k, Q.data, Q.ld, tau,
                                                                  NULL, 1, NULL));
        CHECK_AT_MOST(ratio(fetched(way, Q), lapack_q(PM_FORM_QR, F, tau), s.m), LIMIT);
    }
}

/* The residual of a least-squares solution is orthogonal to the columns of A. */
static void check_least_squares(pm_view A, pm_view X, pm_view B)
{
    X.rows = A.columns;
    double scale = A.rows * norm(A) * (norm(B) + norm(A) * norm(X));
    CHECK_AT_MOST(ratio(product(adjoint(A), product(A, X)), product(adjoint(A), B), scale), LIMIT);
}

static int gels(route way, pm_view A, pm_view *B)
{
    pm_view F = placed(way, A);
    pm_view X = placed(way, *B);
    public_scalar length;
    CHECK_OK(FORM(way, gels)(MagmaNoTrans, A.rows, A.columns, X.columns, NULL, F.ld, NULL, X.ld,
                             &length, -1, NULL));
    int info = FORM(way, gels)(MagmaNoTrans, A.rows, A.columns, X.columns, F.data, F.ld, X.data,
                               X.ld, work_array(length_in(&length)), length_in(&length), NULL);
    *B = fetched(way, X);
    return info;
}

TEST(dense_gels_and_geqrs)
{
    enum { M = 80, N = 45, NRHS = 3 };
    pm_view A = random_dense(M, N);
    pm_view B = random_dense(M, NRHS);
    for (int c = 0; c < ROUTES; c++) {
        route way = take_route(c);
        describe_case("route %d", way);
        pm_view X = B;
        CHECK_OK(gels(way, A, &X));
        check_least_squares(A, X, B);

        pm_view deficient = copy_of(A);
        FILL(deficient, j == 6 ? 0 : *at(A, i, j));
        CHECK_EQUAL(gels(way, deficient, &X), 7);
        CHECK_OK(gels(way, zeros(M, N), &X));
        CHECK(norm(X) == 0);
    }
    pm_view F = placed(ON_DEVICE, A);
    pm_view X = placed(ON_DEVICE, B);
    public_scalar *tau = work_array(N);
    CHECK_OK(MAGMA(geqrf_gpu)(M, N, F.data, F.ld, tau, NULL, NULL));
    CHECK_OK(MAGMA(geqrs_gpu)(M, N, NRHS, F.data, F.ld, tau, NULL, X.data, X.ld, work_array(M), M,
                              NULL));
    check_least_squares(A, fetched(ON_DEVICE, X), B);
}
