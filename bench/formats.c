/* Times conversions, products, a transpose and a sum for formats.py: formats PROBLEM.csr.
 * Each line has an operation, its seconds, and those of a copy that moves as many bytes. Where the
 * operation makes a matrix, that copy also goes to new memory. */
#include "bench/measure.h"
#include "bench/problem_file.h"

typedef struct {
    const char *name;
    magma_storage_t format;
    int blocksize;
} form;

static const form forms[] = {{"CSR", Magma_CSR, 0},      {"COO", Magma_COO, 0},
                             {"CSC", Magma_CSC, 0},      {"ELL", Magma_ELL, 0},
                             {"SELLP", Magma_SELLP, 32}, {"ELLPACKT", Magma_ELLPACKT, 0},
                             {"BCSR", Magma_BCSR, 3}};

typedef struct {
    magma_d_matrix from, to, x, y;
    magma_storage_t format;
    magma_queue_t queue;
    double new_copy_rate;
} task;

static void convert(void *context)
{
    task *t = context;
    require_success(magma_dmconvert(t->from, &t->to, t->from.storage_type, t->format, t->queue));
}

static void duplicate(void *context)
{
    task *t = context;
    require_success(magma_dmtransfer(t->from, &t->to, Magma_DEV, Magma_DEV, t->queue));
}

static void multiply(void *context)
{
    task *t = context;
    require_success(magma_d_spmv(1, t->from, t->x, 0, t->y, t->queue));
}

static void transpose(void *context)
{
    task *t = context;
    require_success(magma_dmtranspose(t->from, &t->to, t->queue));
}

static void add(void *context)
{
    task *t = context;
    double one = 1;
    require_success(magma_dcuspaxpy(&one, t->from, &one, t->x, &t->to, t->queue));
}

static double bytes_of(const magma_d_matrix *A)
{
    double rows = A->num_rows, size = A->blocksize;
    switch (A->storage_type) {
    case Magma_COO:
        return 16.0 * A->nnz;
    case Magma_ELL:
    case Magma_ELLPACKT:
        return 12 * rows * A->max_nnz_row;
    case Magma_SELLP:
        return 12.0 * A->nnz + 4 * rows / size;
    case Magma_BCSR:
        return A->numblocks * (8 * size * size + 4) + 4 * rows / size;
    default:
        return 12.0 * A->nnz + 4 * rows;
    }
}

/* `other_bytes` are those beside the source and the result. */
static void report(const char *verb, const char *name, timed_work *work, task *t,
                   double other_bytes)
{
    double seconds = work == multiply ? median_seconds(work, t, 3, 5, t->queue)
                                      : median_seconds(work, t, 1, 3, t->queue);
    double bytes = bytes_of(&t->from) + bytes_of(&t->to) + other_bytes;
    printf("%s %s %.6f %.6f\n", verb, name, seconds,
           bytes / (work == multiply ? copy_rate(t->queue) : t->new_copy_rate));
}

/* Leaves out the formats that would more than treble the matrix. */
static void time_form(const form *f, task csr)
{
    csr.format = f->format;
    csr.to.blocksize = f->blocksize;
    bool is_ell = f->format == Magma_ELL || f->format == Magma_ELLPACKT;
    if (is_ell && (double)csr.from.max_nnz_row * csr.from.num_rows > 3.0 * csr.from.nnz)
        return;
    convert(&csr);
    if (bytes_of(&csr.to) <= 3 * bytes_of(&csr.from)) {
        if (f->format != Magma_CSR)
            report("to", f->name, convert, &csr, 0);
        task back = csr;
        back.from = csr.to;
        back.to = (magma_d_matrix){0};
        back.format = Magma_CSR;
        report("times", f->name, multiply, &back, 16.0 * csr.from.num_rows);
        if (f->format != Magma_CSR)
            report("from", f->name, convert, &back, 0);
        magma_dmfree(&back.to, csr.queue);
    }
    magma_dmfree(&csr.to, csr.queue);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: formats PROBLEM.csr\n", stderr);
        return 2;
    }
    problem p = read_problem(argv[1]);
    task t = {0};
    require_success(magma_init());
    magma_queue_create(0, &t.queue);
    require_success(
        magma_dcsrset(p.rows, p.rows, p.row_start, p.column, p.value, &t.from, t.queue));
    require_success(magma_dmtransfer(t.from, &t.from, Magma_CPU, Magma_DEV, t.queue));
    require_success(magma_dmconvert(t.from, &t.from, Magma_CSR, Magma_CSR, t.queue));
    require_success(magma_dvinit_rand(&t.x, Magma_DEV, p.rows, 1, t.queue));
    require_success(magma_dvinit(&t.y, Magma_DEV, p.rows, 1, 0, t.queue));
    free_problem(&p);
    copy_rate(t.queue); /* also wakes the threads */
    t.new_copy_rate = 2 * bytes_of(&t.from) / median_seconds(duplicate, &t, 1, 5, t.queue);
    magma_dmfree(&t.to, t.queue);
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++)
        time_form(&forms[k], t);
    report("transpose", "CSR", transpose, &t, 0);
    task sum = {t.from, .x = t.to, .queue = t.queue, .new_copy_rate = t.new_copy_rate};
    report("sum", "CSR", add, &sum, bytes_of(&t.to));
    magma_dmfree(&t.from, t.queue);
    magma_dmfree(&t.to, t.queue);
    magma_dmfree(&t.x, t.queue);
    magma_dmfree(&t.y, t.queue);
    magma_dmfree(&sum.to, t.queue);
    magma_queue_destroy(t.queue);
    return magma_finalize();
}
