/* OpenBLAS maps a buffer for each thread as it is loaded, and tries for ever if a limit such as
 * `ulimit -v` leaves no room. So before any library starts, the command starts itself again with no
 * more threads than fit in a third of the limit. The rest is for their stacks and heaps, the
 * callers' buffers and the problem. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BLAS_BUFFER = 128 << 20 };

static rlim_t limit_on(int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

static long threads_that_fit(void)
{
    rlim_t space = limit_on(RLIMIT_AS), data = limit_on(RLIMIT_DATA);
    return (long)((space < data ? space : data) / 3 / BLAS_BUFFER);
}

/* Stands before OpenBLAS's function that maps those buffers. One thread never uses its own, but no
 * public setting spares it, and under 200 MB the CUDA build could not start with it. Where OpenBLAS
 * binds its own symbols this is never called, and the command needs 128 MiB more. */
int blas_thread_init(void) __attribute__((weak));
int blas_thread_init(void)
{
    int (*own)(void) = (int (*)(void))dlsym(RTLD_NEXT, "blas_thread_init");
    return own && threads_that_fit() > 1 ? own() : 0;
}

static void fit_threads_to_limit(int argc, char **argv, char **environment)
{
    long most = threads_that_fit();
    long processors = sysconf(_SC_NPROCESSORS_CONF);
    most = most > 1 ? most : 1;
    if (argc < 1 || processors <= most)
        return;
    /* The C library has not set this yet. */
    environ = environment;
    const char *asked = getenv("OMP_NUM_THREADS");
    long threads = asked ? strtol(asked, NULL, 10) : 0;
    if (threads >= 1 && threads <= most)
        return;
    char text[24];
    snprintf(text, sizeof text, "%ld", most);
    if (!setenv("OMP_NUM_THREADS", text, 1))
        execv("/proc/self/exe", argv);
}

static __typeof__(fit_threads_to_limit) *const before_libraries
    __attribute__((used, section(".preinit_array"))) = fit_threads_to_limit;
