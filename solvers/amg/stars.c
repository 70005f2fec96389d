/* Aggregates for a coarse level on which pairing stalls. A hub takes one of its leaves in a pass of
 * that, and here takes them all. The GPU would give such an aggregate to one thread, so this is for
 * the CPU alone. */
#include "solvers/amg/hierarchy.h"

/* Of a row's parent to the row. It keeps chains short, and hubs from joining each other. */
#define LEAST_MASS_RATIO 1.5

/* Row i's strongest neighbour, or i if that is too light or on another rank. */
static int parent_of(const pm_csr *A, const pm_csr *border, const real *mass, int i)
{
    int parent = i;
    double most = 0;
    for (int k = border_start(border, i); k < border_start(border, i + 1); k++)
        most = fmax(most, largest_part(border->value[k]));
    for (int k = A->row_start[i]; k < A->row_start[i + 1]; k++)
        if (A->column[k] != i && mass[A->column[k]] > 0 && largest_part(A->value[k]) > most) {
            most = largest_part(A->value[k]);
            parent = A->column[k];
        }
    return mass[parent] > LEAST_MASS_RATIO * mass[i] ? parent : i;
}

static int root_of(const int *parent, int i)
{
    while (parent[i] != i)
        i = parent[i];
    return i;
}

static pm_csr members_of(pm_job *job, const int *label, int rows, int count)
{
    int *start = pm_allocate(job, (size_t)count + 2, sizeof *start);
    int *member = pm_allocate(job, rows, sizeof *member);
    pm_fill_bytes(job, start, 0, ((size_t)count + 2) * sizeof *start);
    for (int i = 0; i < rows && !job->status; i++)
        if (label[i] != LEFT_OUT)
            start[label[i] + 1]++;
    int entries = pm_starts_from_lengths(job, start, count + 1);
    for (int i = 0; i < rows && !job->status; i++)
        if (label[i] != LEFT_OUT)
            member[start[label[i] + 1]++] = i;
    return (pm_csr){count, rows, entries, start, member, NULL};
}

transfer PM(aggregate_stars)(pm_job *job, const pm_csr *A, const pm_csr *border, const real *mass)
{
    int *label = pm_allocate(job, A->rows, sizeof *label);
    int *parent = pm_allocate(job, A->rows, sizeof *parent);
    int rows = job->status ? 0 : A->rows;
    int count = 0;
    for (int i = 0; i < rows; i++) {
        parent[i] = mass[i] > 0 ? parent_of(A, border, mass, i) : i;
        label[i] = mass[i] > 0 && parent[i] == i ? count++ : LEFT_OUT;
    }
    for (int i = 0; i < rows; i++)
        label[i] = label[root_of(parent, i)];
    pm_release(job, parent);
    return (transfer){.R = members_of(job, label, rows, count), .label = label};
}
