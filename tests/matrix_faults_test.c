/* Faults in the calls that read, make and change matrices. Each must give what it gives without
 * the fault, or an error with everything as it was. */
#include "tests/faults.h"
#include "tests/fingerprint.h"
#include "tests/scratch.h"
#include "tests/systems.h"

typedef struct {
    matrix A, b;
    matrix result; /* holds an earlier one */
    magma_storage_t target;
    const char *path;
} operands;

typedef magma_int_t operation(operands *o, int number);

static matrix empty_destination(void)
{
    return (matrix){.blocksize = 4, .alignment = 2};
}

static matrix copy_as(matrix A, magma_storage_t format)
{
    matrix B = empty_destination();
    CHECK_OK(MAGMA(mconvert)(A, &B, A.storage_type, format, queue));
    return B;
}

static matrix copy_of(matrix A)
{
    matrix B = {0};
    CHECK_OK(MAGMA(mtransfer)(A, &B, A.memory_location, A.memory_location, queue));
    return B;
}

static void try_each_fault(operation *call, int number, const operands *given)
{
    long long before[] = {fingerprint(&given->A), fingerprint(&given->b), 0};
    long long after[3] = {0};
    while (next_trial()) {
        operands o = {copy_of(given->A), copy_of(given->b), empty_destination(), given->target,
                      given->path};
        CHECK_OK(MAGMA(vinit)(&o.result, Magma_CPU, 2, 1, to_public(7), queue));
        before[2] = fingerprint(&o.result);
        magma_int_t status = WITH_FAULT(call(&o, number));
        long long now[] = {fingerprint(&o.A), fingerprint(&o.b), fingerprint(&o.result)};
        if (is_first_trial())
            memcpy(after, now, sizeof now);
        const long long *expected = status ? before : after;
        CHECK(now[0] == expected[0] && now[1] == expected[1]);
        CHECK(now[2] == expected[2] || (status && !o.result.val));
        /* The struct must know that it owns what it got. */
        CHECK_OK(MAGMA(vinit)(&o.result, Magma_CPU, 2, 1, to_public(7), queue));
        MAGMA(mfree)(&o.result, queue);
        MAGMA(mfree)(&o.A, queue);
        MAGMA(mfree)(&o.b, queue);
    }
}

/* Unsorted, with a long row. */
static operands sample_operands(void)
{
    system_matrix grid = grid_matrix(8, 5, GENERAL, 1);
    system_matrix A = begin_matrix(grid.rows, 2 * (size_t)grid.entries);
    for (int i = 0; i < grid.rows; i++, end_row(&A)) {
        for (int k = grid.row_start[i]; k < grid.row_start[i + 1]; k++)
            add_entry(&A, grid.column[k], grid.value[k]);
        for (int j = 0; i == 0 && j < 100; j++)
            add_entry(&A, 1 + random_below(grid.rows - 1), random_scalar());
    }
    return (operands){matrix_at(Magma_DEV, &A),
                      .b = vector_at(Magma_DEV, A.rows, random_scalars(A.rows))};
}

static magma_int_t convert(operands *o, PM_UNUSED int number)
{
    return MAGMA(mconvert)(o->A, &o->result, o->A.storage_type, o->target, queue);
}

TEST(faults_in_conversions)
{
    static const magma_storage_t formats[] = {Magma_CSRD,  Magma_CSRL,  Magma_COO,  Magma_CSRLIST,
                                              Magma_CSC,   Magma_ELL,   Magma_ELLD, Magma_ELLRT,
                                              Magma_SELLP, Magma_DENSE, Magma_BCSR};
    operands given = sample_operands();
    for (int f = 0; f < COUNT(formats); f++) {
        given.target = formats[f];
        begin_trials(LACK_OF_MEMORY, "to format %d", formats[f]);
        try_each_fault(convert, 0, &given);
        operands back = {copy_as(given.A, formats[f]), given.b, .target = Magma_CSR};
        begin_trials(LACK_OF_MEMORY, "from format %d", formats[f]);
        try_each_fault(convert, 0, &back);
        MAGMA(mfree)(&back.A, queue);
    }
}

enum { TOOLS = 16 };

static magma_int_t use_tool(operands *o, int number)
{
    public_scalar two = to_public(2);
    magma_side_t sides[] = {MagmaLeft, MagmaRight};
    double difference = 0;
    real norm = 0;
    switch (number) {
    case 0:
        return MAGMA(mtransfer)(o->A, &o->result, Magma_DEV, Magma_CPU, queue);
    case 1:
        return MAGMA(mtransposeconjugate)(o->A, &o->result, queue);
    case 2:
        return MAGMA(_spmm)(two, o->A, o->A, &o->result, queue);
    case 3:
        return MAGMA(cuspaxpy)(&two, o->A, &two, o->A, &o->result, queue);
    case 4:
        return MAGMA(mdiff)(o->A, o->A, &difference, queue);
    case 5:
        return MAGMA(mscale)(&o->A, Magma_UNITROW, queue);
    case 6:
        return MAGMA(mscale_matrix_rhs)(&o->A, &o->b, &o->result, Magma_UNITROWCOL, queue);
    case 7:
        return MAGMA(mscale_matrix_rhs)(&o->A, &o->b, NULL, Magma_UNITDIAG, queue);
    case 8:
        return MAGMA(mscale_generate)(1, &(magma_scale_t){Magma_UNITCOL}, sides + 1, &o->A, &o->b,
                                      queue);
    case 9:
        return MAGMA(mscale_apply)(2, sides, (matrix[]){o->b, o->b}, &o->A, queue);
    case 10:
        return MAGMA(mcsrcompressor)(&o->A, queue);
    case 11:
        return MAGMA(residual)(o->A, o->b, o->b, &norm, queue);
    case 12:
        return MAGMA(vtranspose)(o->b, &o->result, queue);
    case 13:
        return MAGMA(vinit_rand)(&o->result, Magma_DEV, 5, 2, queue);
    case 14:
        return PUMICE(analyse)(o->A, &(pumice_analysis){0}, queue);
    default:
        return MAGMA(m_27stencil)(3, &o->result, queue);
    }
}

TEST(faults_in_matrix_tools)
{
    operands given = sample_operands();
    operands in_coo = {copy_as(given.A, Magma_COO), .b = given.b};
    for (int tool = 0; tool < TOOLS; tool++) {
        begin_trials(LACK_OF_MEMORY, "tool %d", tool);
        try_each_fault(use_tool, tool, &given);
    }
    begin_trials(LACK_OF_MEMORY, "scaling COO");
    try_each_fault(use_tool, 6, &in_coo);
    MAGMA(mfree)(&in_coo.A, queue);
}

TEST(cuda_faults_in_matrix_tools)
{
    if (!on_gpu())
        skip_test("only a GPU makes calls of CUDA");
    operands given = sample_operands();
    for (int tool = 0; tool < 5; tool++) {
        begin_trials(CUDA_ERRORS, "tool %d", tool);
        try_each_fault(use_tool, tool, &given);
    }
    given.target = Magma_SELLP;
    begin_trials(CUDA_ERRORS, "to SELLP");
    try_each_fault(convert, 0, &given);
}

static magma_int_t read_file(operands *o, int is_dense)
{
    return (is_dense ? PUMICE(read_dense) : PUMICE(read_sparse))(o->path, &o->result);
}

static magma_int_t read_share(operands *o, int is_vector)
{
    pumice_file *file = NULL;
    magma_int_t status = pumice_file_open(o->path, &file, NULL);
    if (!status)
        status = is_vector ? PUMICE(file_read_vector)(file, 3, 1, 2, &o->result)
                           : PUMICE(file_read_rows)(file, 1, 2, &o->result);
    pumice_file_close(file);
    return status;
}

static magma_int_t build_from_entries(operands *o, PM_UNUSED int number)
{
    pumice_header shape = {.symmetry = PUMICE_SYMMETRIC, .rows = 3, .columns = 3, .entries = 3};
    public_scalar one = to_public(1);
    return PUMICE(csr_from_entries)(&shape, (int[]){2, 1, 2}, (int[]){0, 1, 0},
                                    (public_scalar[]){one, one, one}, &o->result);
}

TEST(faults_in_reading)
{
    static const char *const texts[] = {
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 4\n3 1 1D0\n1 1 2\n3 1 3\n2 2 4\n",
        "%%MatrixMarket matrix coordinate pattern general\n2 3 2\n2 3\n1 1\n",
        "%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n3\n", "1\n2\n3\n"};
    matrix host = vector_at(Magma_CPU, 1, NULL);
    operands given = {host, .b = host};
    for (int k = 0; k < 2 * COUNT(texts) - 1; k++) {
        given.path = file_with(texts[k / 2]);
        begin_trials(LACK_OF_MEMORY, "text %d as %s", k / 2, k % 2 ? "sparse" : "dense");
        try_each_fault(read_file, !(k % 2), &given);
    }
    for (int is_vector = 0; is_vector < 2; is_vector++) {
        given.path = file_with(texts[is_vector ? 3 : 0]);
        begin_trials(LACK_OF_MEMORY, "a share, is_vector %d", is_vector);
        try_each_fault(read_share, is_vector, &given);
    }
    given.path = scratch_path("long_row.mtx.gz");
    CHECK_OK(PUMICE(write_file)(given.path, sample_operands().A, queue));
    begin_trials(LACK_OF_MEMORY, "a gzipped file");
    try_each_fault(read_file, false, &given);
    begin_trials(LACK_OF_MEMORY, "a list of entries");
    try_each_fault(build_from_entries, 0, &given);
}

static magma_int_t generate(operands *o, int number)
{
    return PUMICE(generate)(pumice_problem_at(number)->name, 3, &o->result);
}

TEST(faults_in_the_generators)
{
    matrix host = vector_at(Magma_CPU, 1, NULL);
    for (int k = 0; pumice_problem_at(k); k++) {
        if (pumice_problem_at(k)->is_complex && !PM_COMPLEX)
            continue;
        begin_trials(LACK_OF_MEMORY, "%s", pumice_problem_at(k)->name);
        try_each_fault(generate, k, &(operands){host, .b = host});
    }
}

TEST(faults_in_writing_keep_the_earlier_file)
{
    operands o = sample_operands();
    for (int is_dense = 0; is_dense < 2; is_dense++) {
        const char *whole = "";
        size_t length = 0;
        for (begin_trials(LACK_OF_MEMORY, "is_dense %d", is_dense); next_trial();) {
            const char *path = file_with("earlier");
            magma_int_t status = WITH_FAULT(PUMICE(write_file)(path, is_dense ? o.b : o.A, queue));
            const char *text = contents_of(path, &length);
            whole = is_first_trial() ? text : whole;
            CHECK(!strcmp(text, status ? "earlier" : whole) && !hidden_scratch_files());
        }
    }
}

static magma_int_t create_queue(magma_queue_t *created)
{
    magma_queue_create(0, created);
    return *created ? MAGMA_SUCCESS : pumice_record_error(pumice_take_status(), "out of memory");
}

TEST(faults_in_creating_a_queue)
{
    for (begin_trials(LACK_OF_MEMORY, "a queue"); next_trial();) {
        magma_queue_t created = NULL;
        CHECK(!WITH_FAULT(create_queue(&created)) == (created != NULL));
        magma_queue_destroy(created);
    }
}
