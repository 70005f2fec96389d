/* Discretised elliptic problems, for the tests of multigrid. */
#ifndef PUMICE_TESTS_MESHES_H
#define PUMICE_TESTS_MESHES_H

#include "tests/systems.h"

/* Finite volumes for -div(k grad u) + wind . grad u + shift u. */
typedef struct {
    int size[3];
    double weakness[3]; /* divides the couplings along each axis, unless it is 0 */
    double inclusions;  /* k in cubes of three cells that lie apart, unless it is 0; else k is 1 */
    double wind, shift; /* the wind blows along the first axis */
    bool insulated;     /* Neumann walls, and not Dirichlet ones */
} diffusion;

static inline double conductivity(const diffusion *d, const int *at)
{
    bool inside = at[0] % 6 > 2 && at[1] % 6 > 2 && (d->size[2] == 1 || at[2] % 6 > 2);
    return inside && d->inclusions != 0 ? d->inclusions : 1;
}

static inline system_matrix diffusion_matrix(diffusion d)
{
    int stride[] = {1, d.size[0], d.size[0] * d.size[1]};
    int n = stride[2] * d.size[2];
    system_matrix A = begin_matrix(n, 7 * (size_t)n);
    for (int i = 0; i < n; i++, end_row(&A)) {
        double diagonal = d.shift;
        for (int face = 0; face < 6; face++) {
            int at[] = {i % d.size[0], i / d.size[0] % d.size[1], i / stride[2]};
            int axis = face / 2;
            int side = face % 2 ? 1 : -1;
            double own = conductivity(&d, at);
            at[axis] += side;
            bool is_wall = at[axis] < 0 || at[axis] == d.size[axis];
            if (d.size[axis] == 1 || (is_wall && d.insulated))
                continue;
            double weight = is_wall ? own : 2 / (1 / own + 1 / conductivity(&d, at));
            weight = weight / (d.weakness[axis] != 0 ? d.weakness[axis] : 1) + (face ? 0 : d.wind);
            diagonal += weight;
            if (!is_wall)
                add_entry(&A, i + side * stride[axis], (real)-weight);
        }
        add_entry(&A, i, (real)diagonal);
    }
    return A;
}

static inline system_matrix times(system_matrix A, scalar factor)
{
    for (int k = 0; k < A.entries; k++)
        A.value[k] *= factor;
    return A;
}

/* Coordinate `axis` of a node in a beam that is `width` nodes across each of its other axes. */
static inline int beam_coordinate(int node, int axis, int dimensions, int width)
{
    for (int k = 0; k < axis; k++)
        node /= width;
    return axis == dimensions - 1 ? node : node % width;
}

/* An elastic lattice: springs join each node to all those around it, and hold one end. */
static inline system_matrix beam_matrix(int dimensions, int width, int length)
{
    int layer = dimensions == 2 ? width : width * width;
    int around = dimensions == 2 ? 9 : 27;
    int n = layer * length * dimensions;
    system_matrix A = begin_matrix(n, (size_t)n * around * dimensions);
    for (int i = 0; i < n; i++, end_row(&A)) {
        int node = i / dimensions;
        double own[3] = {0};
        own[i % dimensions] = node < layer;
        for (int spring = 0; spring < around; spring++) {
            int step[] = {spring % 3 - 1, spring / 3 % 3 - 1, spring / 9 - 1};
            bool exists = spring != around / 2;
            int other = 0;
            for (int axis = dimensions - 1; axis >= 0; axis--) {
                int at = beam_coordinate(node, axis, dimensions, width) + step[axis];
                exists = exists && at >= 0 && at < (axis == dimensions - 1 ? length : width);
                other = other * width + at;
            }
            for (int c = 0; exists && c < dimensions; c++) {
                own[c] += step[i % dimensions] * step[c];
                add_entry(&A, other * dimensions + c, (real)(-step[i % dimensions] * step[c]));
            }
        }
        for (int c = 0; c < dimensions; c++)
            add_entry(&A, node * dimensions + c, (real)own[c]);
    }
    return A;
}

#endif
