#include "solvers/eigen/hermitian_steps.h"
#include "solvers/eigen/pairs_steps.h"
