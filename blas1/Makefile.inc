typed_sources += \
	blas1/norm.c \
	blas1/norm.h \
	blas1/norm_steps.h

typed_kernels += blas1/kernels.cu
