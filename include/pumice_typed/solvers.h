/* MAGMA's iterative solvers in one precision; see each_precision.h. */

/* Zeroes the results, forgets the internal pointers without freeing them, and replaces zeros:
 * maxiter by 1000, restart by 30 and solver by CG. */
magma_int_t PUMICE_NAME(magma_, solverinfo_init)(PUMICE_SOLVER_PAR *solver_par,
                                                 PUMICE_PRECONDITIONER *precond_par,
                                                 magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, solverinfo_free)(PUMICE_SOLVER_PAR *solver_par,
                                                 PUMICE_PRECONDITIONER *precond_par,
                                                 magma_queue_t queue);

/* A may be on the host or the device; b is ignored. */
magma_int_t PUMICE_NAME(magma_, _precondsetup)(PUMICE_MATRIX A, PUMICE_MATRIX b,
                                               PUMICE_SOLVER_PAR *solver_par,
                                               PUMICE_PRECONDITIONER *precond_par,
                                               magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, precondfree)(PUMICE_PRECONDITIONER *precond_par,
                                             magma_queue_t queue);

/* Solves Ax = b from the guess in x, by the method in opts->solver_par.solver. This and the
 * calls below return 0 only if the true residual b - Ax meets the tolerance. */
magma_int_t PUMICE_NAME(magma_, _solver)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                         PUMICE_OPTS *opts, magma_queue_t queue);

magma_int_t PUMICE_NAME(magma_, cg)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                    PUMICE_SOLVER_PAR *solver_par, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, cg_res)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                        PUMICE_SOLVER_PAR *solver_par, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, cg_merge)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                          PUMICE_SOLVER_PAR *solver_par, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, bicgstab)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                          PUMICE_SOLVER_PAR *solver_par, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, bicgstab_merge)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                                PUMICE_SOLVER_PAR *solver_par, magma_queue_t queue);

magma_int_t PUMICE_NAME(magma_, pcg)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                     PUMICE_SOLVER_PAR *solver_par,
                                     PUMICE_PRECONDITIONER *precond_par, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, pcg_merge)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                           PUMICE_SOLVER_PAR *solver_par,
                                           PUMICE_PRECONDITIONER *precond_par, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, pbicgstab)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                           PUMICE_SOLVER_PAR *solver_par,
                                           PUMICE_PRECONDITIONER *precond_par, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, pbicgstab_merge)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                                 PUMICE_SOLVER_PAR *solver_par,
                                                 PUMICE_PRECONDITIONER *precond_par,
                                                 magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, fgmres)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX *x,
                                        PUMICE_SOLVER_PAR *solver_par,
                                        PUMICE_PRECONDITIONER *precond_par, magma_queue_t queue);
