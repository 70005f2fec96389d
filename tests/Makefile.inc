# C tests go into one program, tests/unit. Each script in test_scripts prints lines of the Test
# Anything Protocol, as that program does, and runs once for each back end.
shared_tests = \
	tests/harness.c \
	tests/harness.h \
	tests/heap.h \
	tests/input_test.c \
	tests/runtime_test.c \
	tests/layouts.h \
	tests/samples.h \
	tests/scratch.c \
	tests/scratch.h \
	tests/typed.h

typed_tests = \
	tests/algebra_test.c \
	tests/blas1_test.c \
	tests/cholmod_test.c \
	tests/formats_test.c \
	tests/fortran_bridge_test.c \
	tests/layouts_test.c \
	tests/matrix_tools_test.c \
	tests/objects_test.c \
	tests/options_test.c \
	tests/option_text_test.c \
	tests/read_test.c \
	tests/share_test.c \
	tests/transfer_test.c \
	tests/write_test.c

shared_tests += tests/product_checks.h tests/solving.h tests/systems.h
typed_tests += \
	tests/analysis_test.c \
	tests/automatic_test.c \
	tests/hard_systems_test.c \
	tests/krylov_test.c \
	tests/products_test.c \
	tests/simulation_test.c \
	tests/solver_calls_test.c \
	tests/stopping_test.c

shared_tests += tests/columns.h tests/methods.h
typed_tests += \
	tests/iterates_test.c \
	tests/least_squares_test.c \
	tests/methods_test.c

shared_tests += tests/factoring.h tests/strands_test.c
typed_tests += tests/factors_test.c tests/trisolvers_test.c

typed_tests += tests/eigen_test.c tests/polynomial_and_blocks_test.c

shared_tests += tests/batched_factors.h tests/batches.h
typed_tests += \
	tests/auxiliary_test.c \
	tests/batched_blas_test.c \
	tests/batched_factors_test.c \
	tests/batched_triangles_test.c \
	tests/norms_test.c

shared_tests += tests/dense.h
typed_tests += \
	tests/dense_blas_test.c \
	tests/dense_bounds_test.c \
	tests/dense_calls_test.c \
	tests/dense_qr_test.c \
	tests/dense_solve_test.c \
	tests/dense_spectra_test.c \
	tests/dense_subnormal_test.c

shared_tests += tests/meshes.h tests/multigrid.h
typed_tests += tests/multigrid_test.c tests/near_null_test.c tests/times_test.c

shared_tests += tests/faults.c tests/faults.h tests/faulty_solves.h tests/fingerprint.h
shared_tests += tests/singular.h
typed_tests += \
	tests/capped_test.c \
	tests/escalation_faults_test.c \
	tests/matrix_faults_test.c \
	tests/mistakes_test.c \
	tests/properties_test.c \
	tests/solver_faults_test.c \
	tests/threads_test.c

test_scripts = tests/cases_test tests/command_test tests/examples_test tests/headers_test
test_scripts += tests/eig_command_test tests/subcommands_test tests/mpi_command_test
test_scripts += tests/limits_test

# These use Pumice as `make install` leaves it under tests/stage.
test_scripts += tests/docs_test tests/fortran_test tests/install_test
EXTRA_DIST += tests/cmake tests/fortran tests/installed.sh tests/snippet.h
stage = $(abs_builddir)/tests/stage
installed_variables = stage='$(stage)' prefix='$(prefix)' bindir='$(bindir)' libdir='$(libdir)' \
	includedir='$(includedir)' CFLAGS='$(CFLAGS)' FC='$(FC)' NVCC='$(NVCC)'

.PHONY: stage
stage:
	@rm -rf '$(stage)' && $(MKDIR_P) '$(stage)'
	@$(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(stage)' >'$(stage)/log' 2>&1 || ! cat '$(stage)/log'
clean-local:
	rm -rf '$(stage)'

# Optimising tests would cost more time than it saves.
test_optimisation = -O1
tests/%.o: CFLAGS += $(test_optimisation)
tests/%.o: AM_CPPFLAGS += $(CHOLMOD_CPPFLAGS)

check_LIBRARIES += tests/libtests_s.a tests/libtests_d.a tests/libtests_c.a tests/libtests_z.a
tests_libtests_s_a_SOURCES = $(typed_tests)
tests_libtests_s_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=s
tests_libtests_d_a_SOURCES = $(typed_tests)
tests_libtests_d_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=d
tests_libtests_c_a_SOURCES = $(typed_tests)
tests_libtests_c_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=c
tests_libtests_z_a_SOURCES = $(typed_tests)
tests_libtests_z_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=z

# The library as one object, whose calls of these functions go to tests/faults.c. Wrapping them in
# the final link would catch the calls within CUDA's runtime too. In tests/ it would pass their
# flags on to the library.
watched_calls = malloc calloc realloc strdup posix_memalign free tsearch gzdopen \
	cudaMalloc cudaHostAlloc cudaMallocFromPoolAsync cudaGraphInstantiate \
	cudaFree cudaFreeHost cudaFreeAsync cudaGraphExecDestroy \
	cudaLaunchKernelExC cudaGraphLaunch cudaMemcpyAsync cudaMemsetAsync cudaStreamSynchronize
watched_library.o: $(noinst_LTLIBRARIES)
	$(AM_V_GEN)$(CC) -r -nostdlib $(watched_calls:%=-Wl,--wrap=%) -o $@ \
		-Wl,--whole-archive $(noinst_LTLIBRARIES:%.la=.libs/%.a) -Wl,--no-whole-archive

# Linked statically, so that tests reach the launchers too, and with objects rather than archives,
# since nothing refers to a test by name.
typed_test_objects = $(tests_libtests_s_a_OBJECTS) $(tests_libtests_d_a_OBJECTS) \
	$(tests_libtests_c_a_OBJECTS) $(tests_libtests_z_a_OBJECTS)
check_PROGRAMS += tests/unit
tests_unit_SOURCES = $(shared_tests)
tests_unit_LDADD = $(typed_test_objects) watched_library.o \
	$(filter-out $(noinst_LTLIBRARIES),$(libpumice_la_LIBADD)) $(CHOLMOD_LIBS)
tests_unit_DEPENDENCIES = $(typed_test_objects) watched_library.o $(kernel_objects)

# Built as a user would, so with CUDA's headers where there are any.
check_PROGRAMS += tests/cxx_program
tests_cxx_program_SOURCES = tests/cxx_program.cpp
tests_cxx_program_CPPFLAGS = $(public_cppflags) $(CUDA_CPPFLAGS)
tests_cxx_program_LDADD = libpumice.la

EXTRA_DIST += tests/cases tests/ranks.sh tests/run tests/script.sh $(test_scripts)

check-local: pumice.1 $(check_PROGRAMS) $(bin_PROGRAMS) $(noinst_PROGRAMS)
	@$(MAKE) $(AM_MAKEFLAGS) stage
	@srcdir='$(abs_srcdir)' builddir='$(abs_builddir)' $(installed_variables) \
		CC='$(CC)' CXX='$(CXX)' CUDA_CPPFLAGS='$(CUDA_CPPFLAGS)' \
		CHOLMOD_CPPFLAGS='$(CHOLMOD_CPPFLAGS)' \
		MPIEXEC='$(MPIEXEC)' MPI_CPPFLAGS='$(MPI_CPPFLAGS)' \
		$(srcdir)/tests/run tests/unit tests/cxx_program $(addprefix $(srcdir)/,$(test_scripts))
