/* The CPU's threads must do each row once, and after the rows that it needs. */
#include "solvers/precond/factors/strands.h"
#include "tests/harness.h"

#include <omp.h>
#include <sched.h>

enum { ROWS = 40000, MOST_NEEDS = 4 };

typedef struct {
    pm_dependencies needs;
    int *level;  /* one more than the highest that the row saw, added at each visit */
    double rest; /* seconds of work in each chunk */
} levelling;

static void add_levels(const void *state, int first, int end)
{
    const levelling *s = state;
    for (double start = omp_get_wtime(); omp_get_wtime() - start < s->rest;)
        continue;
    for (int row = first; row < end; row++) {
        pm_index highest = 0;
        for (int k = s->needs.start[row]; k < s->needs.start[row + 1]; k++)
            highest = pm_max(highest, s->level[row - s->needs.distance[k]]);
        s->level[row] += (int)highest + 1;
    }
}

/* Layers of uneven width. A row needs its neighbour, the layer before, and now and then any row. */
static pm_dependencies layers(int width)
{
    pm_dependencies needs = {ROWS, .start = test_memory(ROWS + 1, sizeof(int)),
                             .distance = test_memory((size_t)ROWS * MOST_NEEDS, sizeof(int))};
    for (int row = 0, first = 0, end = 0, k = 0; row < ROWS; needs.start[++row] = k) {
        if (row == end) {
            first = row;
            end += width + random_below(width / 4);
        }
        if (row > 4 * width && random_below(500) == 0)
            needs.distance[k++] = 2 * width + random_below(row - 2 * width);
        if (first > 0)
            needs.distance[k++] = width - random_below(width / 10);
        if (row > first)
            needs.distance[k++] = 1;
    }
    return needs;
}

static void check_levels(pm_strands *strands, pm_dependencies needs, int threads, double rest)
{
    int before = omp_get_max_threads();
    levelling serial = {needs, test_memory(ROWS, sizeof(int)), 0};
    levelling shared = {needs, test_memory(ROWS, sizeof(int)), rest};
    add_levels(&serial, 0, ROWS);
    omp_set_num_threads(threads);
    pm_run_strands(strands, add_levels, &shared);
    omp_set_num_threads(before);
    for (int row = 0; row < ROWS; row++)
        CHECK_EQUAL(shared.level[row], serial.level[row]);
}

TEST(strands_keep_the_order_of_dependent_rows)
{
    static const int widths[] = {50, 1500, 2500, 6000};
    pm_job job = pm_job_at(Magma_CPU, queue);
    for (int k = 0; k < 8; k++) {
        pm_dependencies needs = layers(widths[k / 2]);
        pm_strands *strands = pm_plan_strands(&job, &needs, k % 2);
        describe_case("case %d", k);
        check_levels(strands, needs, 2 + k % 4, 0);
        pm_release_strands(&job, strands);
    }
}

static void confine_two_threads(const cpu_set_t *cores)
{
#pragma omp parallel num_threads(2)
    sched_setaffinity(0, sizeof *cores, cores);
}

TEST(strands_finish_when_the_threads_share_a_core)
{
    pm_job job = pm_job_at(Magma_CPU, queue);
    pm_dependencies needs = layers(6000);
    pm_strands *strands = pm_plan_strands(&job, &needs, false);
    cpu_set_t all, one;
    CHECK(sched_getaffinity(0, sizeof all, &all) == 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    confine_two_threads(&one);
    check_levels(strands, needs, 2, 1e-4);
    confine_two_threads(&all);
    pm_release_strands(&job, strands);
}
