/* Batched Householder QR on the GPU. */
#include "dense/batched/crew.cuh"

/* LAPACK's reflector for x, which it overwrites with beta and the vector's tail. Gives tau. All is
 * scaled by the largest entry, so that no square leaves the range. */
template <bool Shared> STEP scalar make_reflector(const crew<Shared> &c, scalar *x, int length)
{
    real size = REAL_MIN;
    for (int i = c.lane; i < length; i += c.lanes)
        size = fmax(size, larger_part(x[i]));
    size = over_team(size, c.lanes, [](real a, real b) { return fmax(a, b); });
    real scale = 1 / size;
    scalar alpha = x[0] * scale;
    real rest = 0;
    for (int i = 1 + c.lane; i < length; i += c.lanes)
        rest += square_modulus(x[i] * scale);
    rest = team_sum(rest, c.lanes) + imag_part(alpha) * imag_part(alpha);
    real norm = sqrt(real_part(alpha) * real_part(alpha) + rest);
    real beta = real_part(alpha) < 0 ? norm : -norm;
    scalar gap = alpha - from_real(beta);
    scalar inverse = reciprocal(gap);
    c.sync();
    for (int i = c.rank; i < length && rest != 0; i += c.size)
        x[i] = i == 0 ? from_real(beta * size) : x[i] * scale * inverse;
    c.sync();
    return rest == 0 ? from_real(0) : gap * (-1 / beta);
}

/* A team applies the reflector's adjoint to y, unless that is NULL. The vector starts with 1. */
STEP void reflect(const scalar *v, scalar tau, int length, scalar *y, int lane, int team)
{
    scalar sum = y && lane == 0 ? y[0] : from_real(0);
#pragma unroll 4
    for (int i = 1 + lane; y && i < length; i += team)
        sum += conjugate(v[i]) * y[i];
    sum = conjugate(tau) * pm_group_sum(sum, team);
    if (y && lane == 0)
        y[0] -= sum;
    if (y)
        subtract_multiple(y + 1 + lane, v + 1 + lane, sum, team,
                          count_below(length, 1 + lane, team));
}

template <bool Shared> STEP void factor_qr(const factor_state &s, const crew<Shared> &c)
{
    int teams = c.size / s.column_team;
    int own = c.rank / s.column_team;
    scalar *taus = c.is_needed && c.rank == 0 ? s.taus[c.which] : nullptr;
    for (int j = 0; j < min(s.m, s.n); j++) {
        scalar *v = c.column(j) + j;
        scalar tau = make_reflector(c, v, s.m - j);
        if (taus)
            taus[j] = tau;
        for (int k = j + 1; k < s.n; k += teams)
            reflect(v, tau, s.m - j, k + own < s.n ? c.column(k + own) + j : nullptr,
                    c.rank & (s.column_team - 1), s.column_team);
        c.sync();
    }
}
PM_EXPORT_KERNEL_WITH(shared_qr, factor_state, CREW_BYTES, true, run_crews<true, factor_qr<true>>);
PM_EXPORT_KERNEL_WITH(global_qr, factor_state, 0, true, run_crews<false, factor_qr<false>>);
