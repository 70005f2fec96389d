typed_sources += \
	blas1/norm.c \
	blas1/norm.h \
	blas1/norm_steps.h \
	blas1/operands.h \
	blas1/reduce.c \
	blas1/reduce_steps.h \
	blas1/update.c \
	blas1/update.h \
	blas1/update_steps.h

typed_kernels += blas1/kernels.cu
