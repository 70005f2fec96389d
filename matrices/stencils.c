/* Laplacians on square and cubic grids, with zero values outside. */
#include "sparse/matrix.h"

#include <limits.h>

enum { AXES = 3, MOST_POINTS = 27, PARALLEL_ROWS = 4096 };

typedef struct {
    int extent[AXES];
    int points;
    int move[MOST_POINTS][AXES]; /* in the order of their columns */
    scalar centre, neighbour;
} stencil;

/* Takes the points that differ from the centre along at most `most_axes` axes. */
static stencil make_stencil(int n, int dimensions, int most_axes, scalar unit)
{
    stencil s = {.extent = {n, n, dimensions == AXES ? n : 1}};
    for (int k = 0; k < MOST_POINTS; k++) {
        int move[AXES] = {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1};
        if (!!move[0] + !!move[1] + !!move[2] <= most_axes && (dimensions == AXES || !move[2]))
            memcpy(s.move[s.points++], move, sizeof move);
    }
    s.centre = (real)(s.points - 1) * unit;
    s.neighbour = -unit;
    return s;
}

/* In a double, which no n overflows. */
static double count_entries(const stencil *s)
{
    double entries = 0;
    for (int k = 0; k < s->points; k++) {
        double rows = 1;
        for (int axis = 0; axis < AXES; axis++)
            rows *= (double)pm_max((pm_index)s->extent[axis] - !!s->move[k][axis], 0);
        entries += rows;
    }
    return entries;
}

/* Writes the row's columns, and returns how many there are. */
static int find_columns(const stencil *s, int row, int *columns)
{
    const int *n = s->extent;
    int position[AXES] = {row % n[0], row / n[0] % n[1], row / n[0] / n[1]};
    int length = 0;
    for (int k = 0; k < s->points; k++) {
        const int *move = s->move[k];
        bool inside = true;
        for (int axis = 0; axis < AXES; axis++)
            inside &= (unsigned)(position[axis] + move[axis]) < (unsigned)n[axis];
        if (inside)
            columns[length++] = row + move[0] + n[0] * (move[1] + n[1] * move[2]);
    }
    return length;
}

static void fill(pm_job *job, const stencil *s, const pm_matrix *A)
{
    int rows = A->num_rows;
#pragma omp parallel for schedule(static) if (rows > PARALLEL_ROWS)
    for (int i = 0; i < rows; i++)
        A->row[i] = find_columns(s, i, (int[MOST_POINTS]){0});
    A->row[rows] = 0;
    pm_scan(job, A->row, (pm_index)rows + 1);
#pragma omp parallel for schedule(static) if (rows > PARALLEL_ROWS)
    for (int i = 0; i < rows; i++) {
        find_columns(s, i, A->col + A->row[i]);
        for (int at = A->row[i]; at < A->row[i + 1]; at++)
            A->val[at] = to_public(A->col[at] == i ? s->centre : s->neighbour);
    }
}

static void note_widths(pm_matrix *A)
{
    for (int i = 0; i < A->num_rows; i++) {
        A->max_nnz_row = (int)pm_max(A->max_nnz_row, A->row[i + 1] - A->row[i]);
        A->diameter = (int)pm_max(A->diameter, i - A->col[A->row[i]]);
    }
}

static magma_int_t generate(stencil s, pm_matrix *A)
{
    int n = s.extent[0];
    if (n < 0)
        return pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "a grid cannot have %d points a side", n);
    double entries = count_entries(&s);
    if (entries > INT_MAX)
        return pm_fail(MAGMA_ERR_INTERNAL_LIMIT,
                       "the %d-point stencil on %d points a side has %.0f entries; the limit is %d",
                       s.points, n, entries, INT_MAX);
    int order = n * s.extent[1] * s.extent[2];
    pm_job job = pm_job_at(Magma_CPU, NULL);
    pm_matrix shape = {.storage_type = Magma_CSR,
                       .memory_location = Magma_CPU,
                       .sym = imag_part(s.centre) == 0 ? Magma_SYMMETRIC : Magma_GENERAL,
                       .fill_mode = MagmaFull,
                       .num_rows = order,
                       .num_cols = order,
                       .nnz = (int)entries};
    pm_matrix built = PM(new_matrix)(&job, shape);
    if (!job.status) {
        fill(&job, &s, &built);
        note_widths(&built);
    }
    return PM(conclude)(&job, A, built);
}

magma_int_t MAGMA(m_5stencil)(magma_int_t n, pm_matrix *A, PM_UNUSED magma_queue_t queue)
{
    return generate(make_stencil(n, 2, 1, make_scalar(1, 1)), A);
}

magma_int_t MAGMA(m_27stencil)(magma_int_t n, pm_matrix *A, PM_UNUSED magma_queue_t queue)
{
    return generate(make_stencil(n, AXES, AXES, 1), A);
}
