/* Dense routines beside their peers. Each argument is NAME:ORDER,ORDER,... where NAME is, say,
 *
 *   dpotrf       the host form, beside LAPACK on the host
 *   dpotrf_gpu   the device form, beside cuBLAS or cuSOLVER, or without a GPU beside OpenBLAS
 *   zgeqlf_net   the host form on pinned memory, less the time of its transfers, beside cuSOLVER
 */
#include "bench/dense_timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GPU_GEMM_ORDER = 4096, CPU_GEMM_ORDER = 1536 };

static const char *const cpu_rows[] = {
    "dgemm_gpu:32,2048",       "zherk_gpu:32,1024",      "dgetrf:32,256,2048", "dsgesv_gpu:2048",
    "dpotrf:32,256,1024,4096", "dpotrf_upper:1024,4096", "zpotrf:256,2048",    "dpotri:32,2048",
    "dgeqrf:32,1024",          "zgeqlf:32,1024",         "dorgqr:32,1024",     "dsyevd:32,1024",
    "zhegvd:32,512",           "dgesvd:32,256",          "dgesdd:32,512",      NULL};
static const char *const gpu_rows[] = {"dgemm_gpu:32,8192",
                                       "zherk_gpu:32,8192",
                                       "dgetrf_gpu:32,1024,8192",
                                       "dsgesv_gpu:8192",
                                       "dpotrf_gpu:32,1024,8192",
                                       "dpotrf_upper_gpu:8192",
                                       "dpotri_gpu:32,4096",
                                       "dgeqrf_gpu:32,4096",
                                       "dorgqr_gpu:32,4096",
                                       "dsyevd_gpu:32,2048",
                                       "zgeqlf_net:8192",
                                       "zhegvd_net:2048,8192",
                                       "dgetrf:32,512,4096",
                                       "dpotrf:32,512,4096",
                                       "zgeqlf:32,256,2048",
                                       "zhegvd:32,256,1024",
                                       "dgesvd:32,512",
                                       "dgesdd:32,2048",
                                       NULL};

static const char *const suffixes[FORMS] = {"", "_gpu", "_net"};

/* Flops a second of dgemm on the device, measured at the first call. */
static double gemm_rate(void)
{
    static double rate;
    row r = {pm_d_routines, 1, DEVICE_FORM, on_gpu() ? GPU_GEMM_ORDER : CPU_GEMM_ORDER};
    if (rate == 0)
        rate = 2 * pow(r.n, 3) / seconds_a_call(&r, r.routine->ours, DEVICE, PAGEABLE);
    return rate;
}

/* Our time over the peer's. */
static double target_ratio(const row *r)
{
    const char *name = r->routine->name;
    if (r->form == NET_OF_TRANSFERS)
        return strcmp(name, "geqlf") ? 1.05 : 1.10;
    bool is_blas = !r->routine->has_host_form;
    return r->form == HOST_FORM || (is_blas && on_gpu()) ? 1 : 1.05;
}

static void print_row(const char *name, const row *r)
{
    static const memory ours[FORMS] = {PAGEABLE, DEVICE, PINNED};
    bool beside_cuda = r->form != HOST_FORM && on_gpu();
    memory peers = beside_cuda ? DEVICE : PAGEABLE;
    double seconds = seconds_a_call(r, r->routine->ours, ours[r->form], PAGEABLE);
    double peer =
        seconds_a_call(r, beside_cuda ? r->routine->cuda : r->routine->lapack, peers, peers);
    double floor = r->routine->flops * r->parts * r->parts * pow(r->n, 3) / gemm_rate();
    printf("%-17s %6d %11.4f %11.4f %-9s %11.4f %9.2f %7.2f\n", name, r->n, 1e3 * seconds,
           1e3 * peer, beside_cuda ? "CUDA" : "OpenBLAS", 1e3 * floor, seconds / peer,
           target_ratio(r));
    fflush(stdout);
}

static bool find_row(const char *name, row *r)
{
    r->parts = name[0] == 'z' ? 2 : 1;
    for (r->routine = r->parts == 2 ? pm_z_routines : pm_d_routines; r->routine->name; r->routine++)
        for (r->form = 0; r->form < FORMS; r->form++) {
            char full[64];
            snprintf(full, sizeof full, "%c%s%s", r->parts == 2 ? 'z' : 'd', r->routine->name,
                     suffixes[r->form]);
            bool exists =
                r->form == DEVICE_FORM ? r->routine->has_device_form : r->routine->has_host_form;
            if (exists && !strcmp(full, name))
                return r->form != NET_OF_TRANSFERS || (on_gpu() && r->routine->cuda);
        }
    return false;
}

static void print_rows(const char *request)
{
    char name[64] = "";
    row r;
    const char *next = request + strcspn(request, ":");
    snprintf(name, sizeof name, "%.*s", (int)(next - request), request);
    do {
        char *end = NULL;
        r.n = *next ? (int)strtol(next + 1, &end, 10) : 0;
        if (r.n < 4 || !find_row(name, &r)) {
            fprintf(stderr,
                    "%s: expected a routine of this back end and orders from 4 on, as in "
                    "dpotrf_gpu:32,1024\n",
                    request);
            exit(EXIT_FAILURE);
        }
        print_row(name, &r);
        next = end;
    } while (*next);
}

int main(int argc, char **argv)
{
    start_timing();
    printf("Dense routines on %s, in milliseconds. The floor is at dgemm's rate of %.0f Gflop/s.\n",
           pumice_backend(), gemm_rate() / 1e9);
    printf("%-17s %6s %11s %11s %-9s %11s %9s %7s\n", "routine", "n", "Pumice", "peer", "", "floor",
           "ours/peer", "target");
    const char *const *requests = argc > 1   ? (const char *const *)argv + 1
                                  : on_gpu() ? gpu_rows
                                             : cpu_rows;
    for (; *requests; requests++)
        print_rows(*requests);
    return end_timing();
}
