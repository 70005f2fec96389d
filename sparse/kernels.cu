#include "sparse/convert_steps.h"
#include "sparse/spmv_steps.h"
#include "sparse/vector_steps.h"
