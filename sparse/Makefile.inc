shared_sources += \
	sparse/ledger.c \
	sparse/ledger.h

typed_sources += \
	sparse/csr_arrays.c \
	sparse/matrix.c \
	sparse/matrix.h \
	sparse/vector.c \
	sparse/vector_steps.h \
	sparse/views.c

typed_kernels += sparse/kernels.cu
