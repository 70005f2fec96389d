# The auxiliary and batched routines.
pumice_typed_HEADERS += include/pumice_typed/auxiliary.h include/pumice_typed/batched.h

typed_sources += \
	dense/auxiliary/auxiliary.h \
	dense/auxiliary/batch.h \
	dense/auxiliary/entries.c \
	dense/auxiliary/entries_steps.h \
	dense/auxiliary/entry_step.h \
	dense/auxiliary/mirror.c \
	dense/auxiliary/mirror.h \
	dense/auxiliary/norms.c \
	dense/auxiliary/norms.h \
	dense/auxiliary/tasks.h

typed_kernels += dense/auxiliary/kernels.cu
EXTRA_DIST += dense/auxiliary/mirror.cuh dense/auxiliary/norms.cuh
