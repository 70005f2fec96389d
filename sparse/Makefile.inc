shared_sources += \
	sparse/ledger.c \
	sparse/ledger.h

typed_sources += \
	sparse/convert.c \
	sparse/convert_steps.h \
	sparse/csr_arrays.c \
	sparse/listing.c \
	sparse/matrix.c \
	sparse/matrix.h \
	sparse/rows.h \
	sparse/spmv.c \
	sparse/spmv_steps.h \
	sparse/vector.c \
	sparse/vector_steps.h \
	sparse/views.c

typed_kernels += sparse/kernels.cu

# Products, and the packed forms that the solvers use.
typed_sources += \
	sparse/csr.h \
	sparse/csr_product.c \
	sparse/csr_product.cuh \
	sparse/csr_product.h \
	sparse/inspect.c \
	sparse/inspect_steps.h \
	sparse/loads.cuh \
	sparse/operator.h \
	sparse/packed/diagonals.c \
	sparse/packed/diagonals.h \
	sparse/packed/diagonals_product.c \
	sparse/packed/diagonals_product.cuh \
	sparse/packed/diagonals_steps.h \
	sparse/packed/exact_sum.h \
	sparse/packed/forms.h \
	sparse/packed/pack.c \
	sparse/packed/product.c \
	sparse/packed/product.cuh \
	sparse/packed/product.h \
	sparse/packed/slices.c \
	sparse/packed/slices.h \
	sparse/packed/slices_product.c \
	sparse/packed/slices_product.cuh \
	sparse/packed/slices_steps.h \
	sparse/packed/tiles.c \
	sparse/packed/tiles_steps.h

typed_kernels += sparse/product_kernels.cu
