typed_sources += \
	sparse/packed/diagonals.c \
	sparse/packed/diagonals.h \
	sparse/packed/diagonals_fill.c \
	sparse/packed/diagonals_fill.h \
	sparse/packed/diagonals_many.c \
	sparse/packed/diagonals_product.c \
	sparse/packed/diagonals_product.cuh \
	sparse/packed/diagonals_steps.h \
	sparse/packed/exact_sum.h \
	sparse/packed/forms.h \
	sparse/packed/many_products.cuh \
	sparse/packed/pack.c \
	sparse/packed/product.c \
	sparse/packed/product.cuh \
	sparse/packed/product.h \
	sparse/packed/product_steps.h \
	sparse/packed/slices.c \
	sparse/packed/slices.h \
	sparse/packed/slices_lanes.h \
	sparse/packed/slices_many.c \
	sparse/packed/slices_product.c \
	sparse/packed/slices_product.cuh \
	sparse/packed/slices_steps.h \
	sparse/packed/tiles.c \
	sparse/packed/tiles_steps.h \
	sparse/packed/unpack.c \
	sparse/packed/unpack_steps.h

typed_kernels += sparse/packed/kernels.cu
