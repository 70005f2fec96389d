#include "matrices/problems.h"

#include "matrices/text.h"
#include "runtime/error.h"

#include <math.h>
#include <string.h>

static double uniform(PM_UNUSED const int *position, PM_UNUSED const int *move, PM_UNUSED int n)
{
    return 1;
}

static double layered(PM_UNUSED const int *position, const int *move, PM_UNUSED int n)
{
    return move[2] ? 1 : 0.01;
}

/* Where the face between a point and its neighbour lies, from -1 to 1. Both get the same bits. */
static double face(const int *position, const int *move, int n, int axis)
{
    return (2.0 * position[axis] + move[axis] + 1) / n - 1;
}

static double porous(const int *position, const int *move, int n)
{
    double x = face(position, move, n, 0), y = face(position, move, n, 1);
    double z = face(position, move, n, 2);
    return pow(100, sin(9 * x + 3 * y) * sin(7 * y + 4 * z) * cos(8 * z + 5 * x));
}

/* Diffusion, and upwind differences of a flow that turns about the z axis as it rises. */
static double swirling(const int *position, const int *move, int n)
{
    double x = face(position, move, n, 0), y = face(position, move, n, 1);
    return 1 + fmax(0, -(4 * y * move[0] - 4 * x * move[1] + move[2]));
}

static const pm_problem problems[] = {
    {{"poisson2d", "the Laplacian on a square: 5 points", false}, 2, 1, true, uniform, {0}},
    {{"poisson", "the Laplacian on a cube: 7 points", false}, 3, 1, true, uniform, {0}},
    {{"stencil27", "the same with 27 points", false}, 3, 3, true, uniform, {0}},
    {{"layers", "diffusion that is 100 times as strong along z", false}, 3, 1, true, layered, {0}},
    {{"porous", "diffusion whose coefficient varies by 10^4", false}, 3, 1, true, porous, {0}},
    {{"wind", "transport in a swirling flow: not symmetric", false}, 3, 1, false, swirling, {0}},
    {{"waves", "damped Helmholtz: complex symmetric", true}, 3, 1, false, uniform, {-0.25, 0.075}},
};

enum { PROBLEMS = sizeof problems / sizeof *problems };

const pumice_problem *pumice_problem_at(magma_int_t index)
{
    return index >= 0 && index < PROBLEMS ? &problems[index].listed : NULL;
}

const pm_problem *pm_find_problem(const char *name)
{
    for (const pm_problem *p = problems; p < problems + PROBLEMS; p++)
        if (pm_starts_with(name, p->listed.name) && !name[strlen(p->listed.name)])
            return p;
    return NULL;
}
