/* MAGMA's iterative solvers in one precision; see each_precision.h. */

/* Zeroes the results, forgets the internal pointers without freeing them, and replaces zeros:
 * maxiter by 1000, restart by 30 and solver by CG. */
magma_int_t PUMICE_NAME(magma_, solverinfo_init)(PUMICE_SOLVER_PAR *solver_par,
                                                 PUMICE_PRECONDITIONER *precond_par,
                                                 magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, solverinfo_free)(PUMICE_SOLVER_PAR *solver_par,
                                                 PUMICE_PRECONDITIONER *precond_par,
                                                 magma_queue_t queue);

/* For Magma_LOBPCG, allocates `eigenvalues` on the host and a random ev_length x num_eigenvalues
 * block of `eigenvectors` on the device, until solverinfo_free. It follows solverinfo_init. */
magma_int_t PUMICE_NAME(magma_, eigensolverinfo_init)(PUMICE_SOLVER_PAR *solver_par,
                                                      magma_queue_t queue);

/* The smallest eigenpairs of the Hermitian A, from the start in `eigenvectors`, as pumice_?eig
 * finds them. precond_par may be NULL. */
magma_int_t PUMICE_NAME(magma_, lobpcg)(PUMICE_MATRIX A, PUMICE_SOLVER_PAR *solver_par,
                                        PUMICE_PRECONDITIONER *precond_par, magma_queue_t queue);

/* A may be on the host or the device; b is ignored. */
magma_int_t PUMICE_NAME(magma_, _precondsetup)(PUMICE_MATRIX A, PUMICE_MATRIX b,
                                               PUMICE_SOLVER_PAR *solver_par,
                                               PUMICE_PRECONDITIONER *precond_par,
                                               magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, precondfree)(PUMICE_PRECONDITIONER *precond_par,
                                             magma_queue_t queue);

/* x = inv(L) b and x = inv(U) b for incomplete factors. Any other preconditioner is all on the
 * left. A transpose is conjugated; A is ignored. */
magma_int_t PUMICE_NAME(magma_, _applyprecond_left)(magma_trans_t trans, PUMICE_MATRIX A,
                                                    PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                                    PUMICE_PRECONDITIONER *precond_par,
                                                    magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, _applyprecond_right)(magma_trans_t trans, PUMICE_MATRIX A,
                                                     PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                                     PUMICE_PRECONDITIONER *precond_par,
                                                     magma_queue_t queue);

/* Solves Ax = b from the guess in x, by the method in opts->solver_par.solver. This and the
 * calls below return 0 only if the true residual b - Ax meets the tolerance. */
magma_int_t PUMICE_NAME(magma_, _solver)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                         PUMICE_OPTS *opts, magma_queue_t queue);

typedef magma_int_t PUMICE_NAME(pumice_,
                                plain_entry)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                             PUMICE_SOLVER_PAR *solver_par, magma_queue_t queue);
typedef magma_int_t PUMICE_NAME(pumice_, preconditioned_entry)(PUMICE_MATRIX A, PUMICE_MATRIX b,
                                                               PUMICE_MATRIX *x,
                                                               PUMICE_SOLVER_PAR *solver_par,
                                                               PUMICE_PRECONDITIONER *precond_par,
                                                               magma_queue_t queue);

PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, cg);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, cg_res);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, cg_merge);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, bicgstab);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, bicgstab_merge);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, bicg);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, cgs);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, cgs_merge);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, qmr);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, qmr_merge);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, tfqmr);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, tfqmr_merge);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, idr);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, idr_merge);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, idr_strms);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, jacobi);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, bombard);
PUMICE_NAME(pumice_, plain_entry) PUMICE_NAME(magma_, bombard_merge);

PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pcg);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pcg_merge);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, bpcg);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pbicgstab);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pbicgstab_merge);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pbicg);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pcgs);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pcgs_merge);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pqmr);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pqmr_merge);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, ptfqmr);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, ptfqmr_merge);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, fgmres);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pidr);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pidr_merge);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, pidr_strms);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, lsqr);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, iterref);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, baiter);
PUMICE_NAME(pumice_, preconditioned_entry) PUMICE_NAME(magma_, baiter_overlap);
