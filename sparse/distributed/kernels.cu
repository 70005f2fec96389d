#include "sparse/distributed/adjoint_steps.h"
#include "sparse/distributed/gather_steps.h"
#include "sparse/distributed/operator_steps.h"
#include "sparse/distributed/split_steps.h"
