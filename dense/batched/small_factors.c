/* Cholesky, LU and QR of small matrices: CPU loops, and the launch on both back ends. */
#include "dense/batched/lanes.h"
#include "dense/batched/small.h"

/* Notes column j in the lanes that fail and have not failed before. */
STEP lane_mask note_failure(lane_mask infos, lane_mask fails, int j)
{
    return infos | (fails & (infos == 0) & (j + 1));
}

/* Finishes column j, given its panel's earlier columns, and mirrors it into row j, from which
 * later panels take their right factor. */
STEP lane_mask cholesky_column(cell *A, pm_index j, int n, lane_mask infos)
{
    cell *column = A + j * PITCH;
    int height = whole_blocks(n);
    for (pm_index k = j / BLOCK_SIDE * BLOCK_SIDE; k < j; k++) {
        cell above = column[k];
#pragma GCC unroll 1
        for (pm_index i = j; i < n; i++)
            column[i] = minus_product(column[i], A[i + k * PITCH], above);
    }
    lanes square = RE(column[j]);
    column[j] = real_cell(root(square));
    lanes inverse = 1 / RE(column[j]);
#pragma GCC unroll 1
    for (pm_index i = j + 1; i < height; i++) {
        column[i] = scaled(column[i], inverse);
        A[j + i * PITCH] = conjugated(column[i]);
    }
    return note_failure(infos, ~(square > 0), (int)j);
}

static void report_group(const factor_state *s, pm_index task, const lane_mask *infos)
{
    for (int lane = 0; lane < LANES; lane++)
        report(s, member_in_lane(task, lane, s->count), (int)(*infos)[lane]);
}

static PM_CLONED bool cholesky_groups(const void *state, PM_UNUSED int column, pm_index first,
                                      pm_index last, PM_UNUSED double *results)
{
    const factor_state *s = state;
    int n = s->n;
    cell A[SHEET];
    group g;
    for (pm_index task = task_at(first); task < task_at(last); task++) {
        lane_mask infos = {0};
        find_group(&g, &s->A, task, s->count);
        PM(to_lanes)(A, &g, LOWER_ENTRIES, n, 0, n);
        for (pm_index j = 0; j < n; j++) {
            for (pm_index top = j; j > 0 && j % BLOCK_SIDE == 0 && top < n; top += BLOCK_SIDE)
                multiply_block(true, A + top + j * PITCH, A + top, A + j * PITCH, (int)j);
            infos = cholesky_column(A, j, n, infos);
        }
        PM(from_lanes)(&g, A, LOWER_ENTRIES, n, 0, n, 1, 0);
        report_group(s, task, &infos);
    }
    return true;
}

/* In each lane, the first row from j on whose |re| + |im| is largest. */
STEP lane_mask find_pivots(const cell *column, int j, int m)
{
    lanes largest = spread(-1);
    lane_mask best = (lane_mask){0} + j;
#pragma GCC unroll 1
    for (int i = j; i < m; i++) {
        lanes size = magnitude(RE(column[i]));
        size = PM_COMPLEX ? size + magnitude(IM(column[i])) : size;
        lane_mask wins = size > largest;
        best = (wins & i) | (~wins & best);
        largest = choose(wins, size, largest);
    }
    return best;
}

STEP void exchange_in_lanes(cell *A, int j, lane_mask pivots, int n)
{
    for (int lane = 0; lane < LANES; lane++) {
        real *one = (real *)(A + j) + lane;
        real *other = (real *)(A + pivots[lane]) + lane;
#pragma GCC unroll 1
        for (pm_index k = 0; k < n; k++) {
            PM_UNROLL_FULLY
            for (int part = 0; part < PM_PARTS; part++) {
                pm_index at = (k * PITCH * PM_PARTS + part) * LANES;
                real displaced = one[at];
                one[at] = other[at];
                other[at] = displaced;
            }
        }
    }
}

/* Eliminates column j from the rest of its panel. Under a zero pivot all is zero, and stays so. */
STEP lane_mask eliminate(cell *A, pm_index j, int m, lane_mask infos)
{
    cell *column = A + j * PITCH;
    lanes size = larger_part(column[j]);
    lane_mask singular = (size == 0) & (IM(column[j]) == 0);
    lanes boost = choose(size < REAL_MIN, spread(PIVOT_BOOST), spread(1));
    cell pivot = scaled(column[j], boost);
    RE(pivot) = choose(singular, boost, RE(pivot));
    cell inverse = reciprocal(pivot);
#pragma GCC unroll 1
    for (pm_index i = j + 1; i < m; i++)
        column[i] = times(scaled(column[i], boost), inverse);
    for (pm_index k = j + 1; k % BLOCK_SIDE; k++) {
        cell above = A[j + k * PITCH];
#pragma GCC unroll 1
        for (pm_index i = j + 1; i < m; i++)
            A[i + k * PITCH] = minus_product(A[i + k * PITCH], column[i], above);
    }
    return note_failure(infos, singular, (int)j);
}

static PM_CLONED bool lu_groups(const void *state, PM_UNUSED int column, pm_index first,
                                pm_index last, PM_UNUSED double *results)
{
    const factor_state *s = state;
    int m = s->m;
    int n = s->n;
    cell A[SHEET];
    group g;
    for (pm_index task = task_at(first); task < task_at(last); task++) {
        lane_mask infos = {0};
        find_group(&g, &s->A, task, s->count);
        PM(to_lanes)(A, &g, ALL_ENTRIES, m, 0, n);
        for (int left = 0; left < n; left += BLOCK_SIDE) {
            cell *panel = A + (pm_index)left * PITCH;
            solve_panel(A, NULL, (int)pm_min(left, m), panel);
            for (int top = left; left > 0 && top < m; top += BLOCK_SIDE)
                multiply_block(true, panel + top, A + top, panel, left);
            for (int j = left; j < pm_min(left + BLOCK_SIDE, pm_min(m, n)); j++) {
                lane_mask pivots = find_pivots(A + (pm_index)j * PITCH, j, m);
                exchange_in_lanes(A, j, pivots, n);
                for (int lane = 0; lane < LANES; lane++)
                    s->pivots[member_in_lane(task, lane, s->count)][j] = (int)pivots[lane] + 1;
                infos = eliminate(A, j, m, infos);
            }
        }
        PM(from_lanes)(&g, A, ALL_ENTRIES, m, 0, n, 1, 0);
        report_group(s, task, &infos);
    }
    return true;
}

/* LAPACK's reflector for x, which it overwrites with beta and the vector's tail. Gives tau. All is
 * scaled by the largest entry, so that no square leaves the range. */
STEP cell make_reflector(cell *x, int length)
{
    lanes size = spread(REAL_MIN);
#pragma GCC unroll 1
    for (int i = 0; i < length; i++)
        size = larger(size, larger_part(x[i]));
    lanes scale = 1 / size;
    cell alpha = scaled(x[0], scale);
    lanes rest = PM_COMPLEX ? IM(alpha) * IM(alpha) : spread(0);
#pragma GCC unroll 1
    for (int i = 1; i < length; i++)
        rest += square_modulus(scaled(x[i], scale));
    lane_mask is_identity = rest == 0;
    lanes norm = choose(is_identity, spread(1), root(RE(alpha) * RE(alpha) + rest));
    lanes beta = choose(RE(alpha) < 0, norm, -norm);
    cell gap = make_cell(RE(alpha) - beta, IM(alpha));
    cell inverse = reciprocal(gap);
#pragma GCC unroll 1
    for (int i = 1; i < length; i++)
        x[i] = times(scaled(x[i], scale), inverse);
    x[0] = real_cell(choose(is_identity, RE(x[0]), beta * size));
    return scaled(gap, choose(is_identity, spread(0), -1 / beta));
}

/* Applies the adjoint of the reflector to `width` columns. The vector's first entry is 1. */
STEP void reflect(const cell *v, cell tau, int length, cell *Y, int width)
{
    cell sum[BLOCK_SIDE];
    PM_UNROLL_FULLY
    for (int c = 0; c < width; c++)
        sum[c] = Y[(pm_index)c * PITCH];
#pragma GCC unroll 1
    for (int i = 1; i < length; i++) {
        PM_UNROLL_FULLY
        for (int c = 0; c < width; c++)
            sum[c] = plus_product(sum[c], conjugated(v[i]), Y[i + c * PITCH]);
    }
    PM_UNROLL_FULLY
    for (int c = 0; c < width; c++) {
        Y[(pm_index)c * PITCH] = minus_product(Y[(pm_index)c * PITCH], conjugated(tau), sum[c]);
        sum[c] = times(conjugated(tau), sum[c]);
    }
#pragma GCC unroll 1
    for (int i = 1; i < length; i++) {
        cell factor = v[i];
        PM_UNROLL_FULLY
        for (int c = 0; c < width; c++)
            Y[i + c * PITCH] = minus_product(Y[i + c * PITCH], factor, sum[c]);
    }
}

static PM_CLONED bool qr_groups(const void *state, PM_UNUSED int column, pm_index first,
                                pm_index last, PM_UNUSED double *results)
{
    const factor_state *s = state;
    cell A[SHEET];
    group g;
    for (pm_index task = task_at(first); task < task_at(last); task++) {
        find_group(&g, &s->A, task, s->count);
        PM(to_lanes)(A, &g, ALL_ENTRIES, s->m, 0, s->n);
        for (int j = 0; j < pm_min(s->m, s->n); j++) {
            cell *v = A + (pm_index)j * (PITCH + 1);
            cell tau = make_reflector(v, s->m - j);
            for (int lane = 0; lane < LANES; lane++)
                s->taus[member_in_lane(task, lane, s->count)][j] =
                    make_scalar(RE(tau)[lane], IM(tau)[lane]);
            pm_index k = j + 1;
            for (; k < s->n && (s->n - k) % BLOCK_SIDE; k++)
                reflect(v, tau, s->m - j, A + j + k * PITCH, 1);
            for (; k < s->n; k += BLOCK_SIDE)
                reflect(v, tau, s->m - j, A + j + k * PITCH, BLOCK_SIDE);
        }
        PM(from_lanes)(&g, A, ALL_ENTRIES, s->m, 0, s->n, 1, 0);
    }
    return true;
}

PM_IMPORT_KERNEL(small_cholesky);
PM_IMPORT_KERNEL(shared_lu);
PM_IMPORT_KERNEL(global_lu);
PM_IMPORT_KERNEL(shared_qr);
PM_IMPORT_KERNEL(global_qr);

void PM(small_cholesky)(pm_job *job, const factor_state *s)
{
    if (job->on_gpu)
        run_kernel(job, PM_KERNEL(small_cholesky), s->count, team_for(s->n), s, sizeof *s);
    else
        run_groups(job, cholesky_groups, s->count, (pm_index)s->n * s->n, s);
}

/* Makes the crews as small as shared memory allows. False if even a block's does not suffice. */
static bool arrange_crews(factor_state *s, bool reflects)
{
    int height = power_of_two_from(s->m, WARP_LANES);
    for (s->crew_size = team_for((int)pm_min(pm_max(s->m, s->n) / 2, WARP_LANES));;
         s->crew_size *= 2) {
        s->crew_height = (int)pm_min(height, s->crew_size);
        s->column_team =
            reflects ? (int)pm_max(s->crew_size / power_of_two_from(s->n, s->crew_size), 1) : 1;
        s->column_team = (int)pm_min(s->column_team, height);
        /* An odd multiple of the team keeps neighbouring teams on different banks. */
        pm_index pitch = (pm_ceil_div(s->m, s->column_team) | 1) * s->column_team;
        s->pitch = (int)pm_min(pitch, CREW_BYTES);
        if ((pm_index)s->pitch * s->n * (PM_BLOCK_THREADS / s->crew_size) * sizeof(scalar) <=
            CREW_BYTES)
            return true;
        if (s->crew_size == PM_BLOCK_THREADS) {
            s->crew_height = team_for(s->m);
            s->column_team = height;
            return false;
        }
    }
}

void PM(small_lu)(pm_job *job, factor_state s)
{
    if (!job->on_gpu) {
        run_groups(job, lu_groups, s.count, (pm_index)s.m * s.n, &s);
        return;
    }
    pm_kernel *kernels[] = {PM_KERNEL(global_lu), PM_KERNEL(shared_lu)};
    bool fits = arrange_crews(&s, false);
    run_kernel(job, kernels[fits], s.count, s.crew_size, &s, sizeof s);
}

void PM(small_qr)(pm_job *job, factor_state s)
{
    if (!job->on_gpu) {
        run_groups(job, qr_groups, s.count, (pm_index)s.m * s.n, &s);
        return;
    }
    pm_kernel *kernels[] = {PM_KERNEL(global_qr), PM_KERNEL(shared_qr)};
    bool fits = arrange_crews(&s, true);
    run_kernel(job, kernels[fits], s.count, s.crew_size, &s, sizeof s);
}
