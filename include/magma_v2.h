/* MAGMA's dense interface. Programs include this first. */
#ifndef MAGMA_V2_H
#define MAGMA_V2_H

#define MAGMA_API 2

#include "magma_auxiliary.h"
#include "magma_dense.h"
#include "magma_types.h"
#include "magmablas.h"

#endif
