shared_sources += \
	sparse/ledger.c \
	sparse/ledger.h \
	sparse/search.h

typed_sources += \
	sparse/algebra.c \
	sparse/algebra.h \
	sparse/algebra_steps.h \
	sparse/arithmetic.c \
	sparse/arithmetic_steps.h \
	sparse/convert.c \
	sparse/convert.h \
	sparse/convert_steps.h \
	sparse/csr_arrays.c \
	sparse/custom_product.c \
	sparse/custom_product_steps.h \
	sparse/edit.c \
	sparse/edit_steps.h \
	sparse/entries.h \
	sparse/format_product_steps.h \
	sparse/group_by_row.c \
	sparse/guard.c \
	sparse/listing.c \
	sparse/matrix.c \
	sparse/matrix.h \
	sparse/open.c \
	sparse/open_steps.h \
	sparse/padded_product.c \
	sparse/padded_product.h \
	sparse/rows.h \
	sparse/sort_rows.c \
	sparse/spmv.c \
	sparse/spmv_steps.h \
	sparse/sum.c \
	sparse/sum_steps.h \
	sparse/vector.c \
	sparse/vector_steps.h \
	sparse/views.c

typed_kernels += sparse/kernels.cu

# Products.
typed_sources += \
	sparse/csr.h \
	sparse/csr_product.c \
	sparse/csr_product.cuh \
	sparse/csr_product.h \
	sparse/inspect.c \
	sparse/inspect_steps.h \
	sparse/loads.cuh \
	sparse/operator.h

# The product of two sparse matrices.
typed_sources += \
	sparse/times.c \
	sparse/times.h \
	sparse/times_marks.c \
	sparse/times_steps.h

typed_kernels += sparse/times_kernels.cu

include sparse/distributed/Makefile.inc
include sparse/packed/Makefile.inc
