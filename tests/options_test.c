/* MAGMA's flags, and its listing of a solve. */
#include "tests/samples.h"
#include "tests/scratch.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    MAGMA(opts) opts;
    int next;
    const char *printed;
} parsed;

static parsed parse(const char *line)
{
    char *argv[64] = {"program"},
         *rest = memcpy(test_memory(strlen(line) + 1, 1), line, strlen(line));
    int argc = 1;
    while (rest && *rest)
        argv[argc++] = strsep(&rest, " ");
    describe_case("%s", line);
    parsed p = {.next = 1};
    memset(&p.opts, 0xa5, sizeof p.opts);
    begin_capture();
    magma_int_t status = MAGMA(parse_opts)(argc, argv, &p.opts, &p.next, queue);
    p.printed = end_capture();
    CHECK_OK(status);
    return p;
}

TEST(options_have_defaults_and_take_values)
{
    MAGMA(opts) o = parse("").opts;
    CHECK(o.solver_par.solver == Magma_CGMERGE && o.precond_par.solver == Magma_NONE);
    CHECK(o.solver_par.rtol == (real)(PM_DOUBLE ? 1e-10 : 1e-5) && o.solver_par.maxiter == 1000);
    CHECK(o.solver_par.restart == 50 && o.blocksize == 32 && o.precond_par.sweeps == 5);
    CHECK(!o.solver_par.res_vec && !o.precond_par.prepared && !o.precond_par.L.val);
    parsed p =
        parse("--rtol 0.5 --atol 0.25 --maxiter 7 --restart 8 --verbose 9 --ev 3 --format SELLP "
              "--blocksize 16 --alignment 4 --mscale UNITROW --trisolver ISAI --prtol 2 --patol 3 "
              "--piters 4 --prestart 5 --plevels 6 --psweeps 7 --ppattern 8 A.mtx --maxiter 1");
    o = p.opts;
    CHECK_EQUAL(p.next, 37);
    CHECK(o.solver_par.rtol == 0.5 && o.solver_par.atol == 0.25 && o.solver_par.maxiter == 7);
    CHECK(o.solver_par.restart == 8 && o.solver_par.verbose == 9 &&
          o.solver_par.num_eigenvalues == 3);
    CHECK(o.output_format == Magma_SELLP && o.blocksize == 16 && o.alignment == 4);
    CHECK(o.scaling == Magma_UNITROW && o.precond_par.trisolver == Magma_ISAI);
    CHECK(o.precond_par.rtol == 2 && o.precond_par.atol == 3 && o.precond_par.maxiter == 4);
    CHECK(o.precond_par.restart == 5 && o.precond_par.levels == 6 && o.precond_par.sweeps == 7);
    CHECK(o.precond_par.pattern == 8);
}

TEST(options_pick_the_variant)
{
    static const struct {
        const char *line;
        magma_solver_type solver, precond;
    } cases[] = {{"--solver PCG", Magma_CGMERGE, Magma_NONE},
                 {"--solver CG --precond ILU", Magma_PCGMERGE, Magma_ICC},
                 {"--basic --precond PARILU --solver CG", Magma_PCG, Magma_PARIC},
                 {"--solver CG --format CSR5", Magma_CG, Magma_NONE},
                 {"--precond JACOBI", Magma_CGMERGE, Magma_JACOBI},
                 {"--solver BICGSTAB --precond IC", Magma_PBICGSTABMERGE, Magma_ILU},
                 {"--solver PIDR --basic", Magma_IDR, Magma_NONE},
                 {"--solver GMRES --precond AMG", Magma_PGMRES, PUMICE_AMG},
                 {"--solver PGMRES", Magma_GMRES, Magma_NONE},
                 {"--solver BICG --precond PARILUT", Magma_PBICG, Magma_PARILUT},
                 {"--solver BOMBARDMENT", Magma_BOMBARDMERGE, Magma_NONE},
                 {"--solver ITERREF --precond CG", Magma_ITERREF, Magma_CGMERGE},
                 {"--solver ITERREF --precond PCG", Magma_ITERREF, Magma_PCG},
                 {"--solver ITERREF --precond PIDR", Magma_ITERREF, Magma_PIDRMERGE},
                 {"--solver BAO --precond BOMBARDMENT", Magma_BAITERO, Magma_BOMBARD},
                 {"--solver MINRES --precond IC", PUMICE_MINRES, Magma_ICC},
                 {"--solver AUTO", PUMICE_AUTO, PUMICE_AUTO}};
    for (int k = 0; k < COUNT(cases); k++) {
        parsed p = parse(cases[k].line);
        CHECK_EQUAL(p.opts.solver_par.solver, cases[k].solver);
        CHECK_EQUAL(p.opts.precond_par.solver, cases[k].precond);
        CHECK_EQUAL(p.next, 1);
    }
}

TEST(options_keep_their_value_after_a_bad_one)
{
    parsed p = parse("--maxiter 5 --maxiter 5x --rtol 1,5 --solver ILU --help --restart");
    CHECK(p.opts.solver_par.maxiter == 5 && p.opts.solver_par.rtol < 1e-4 && p.next == 10);
    CHECK_EQUAL(p.opts.solver_par.solver, Magma_CGMERGE);
    CHECK(strstr(p.printed, "--maxiter cannot be '5x'") && strstr(p.printed, "[P]BICGSTAB"));
    CHECK(strstr(p.printed, "--psweeps"));
    CHECK_EQUAL(pumice_take_status(), MAGMA_ERR_ILLEGAL_VALUE);
}

TEST(options_lead_to_a_solve_and_its_listing)
{
    for (int verbose = 0; verbose < 2; verbose++) {
        MAGMA(opts) o = parse(verbose ? "--solver GMRES --verbose 2" : "--solver GMRES").opts;
        matrix A = {0}, b = block_at(Magma_CPU, 25, 1, random_scalars(25)), x = {0};
        CHECK_OK(MAGMA(m_5stencil)(5, &A, queue));
        CHECK_OK(MAGMA(vinit)(&x, Magma_CPU, 25, 1, to_public(0), queue));
        CHECK_OK(MAGMA(solverinfo_init)(&o.solver_par, &o.precond_par, queue));
        CHECK_OK(MAGMA(_solver)(A, b, &x, &o, queue));
        begin_capture();
        MAGMA(solverinfo)(&o.solver_par, &o.precond_par, queue);
        char *text = end_capture();
        CHECK(strstr(text, "GMRES\n"));
        int rows = 0;
        for (char *line = strsep(&text, "\n"); *line; line = strsep(&text, "\n")) {
            if (*line == '%')
                continue;
            CHECK_EQUAL(strtol(line, &line, 10), verbose ? 2 * rows : o.solver_par.numiter);
            double residual = verbose ? o.solver_par.res_vec[rows] : o.solver_par.final_res;
            CHECK_AT_MOST(fabs(strtod(line, NULL) - residual), 1e-6 * residual);
            rows++;
        }
        CHECK_EQUAL(rows, verbose ? o.solver_par.numiter / 2 + 1 : 1);
        MAGMA(solverinfo_free)(&o.solver_par, &o.precond_par, queue);
        MAGMA(mfree)(&A, queue);
        MAGMA(mfree)(&x, queue);
    }
}
