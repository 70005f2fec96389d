shared_sources += \
	sparse/distributed/exchange.c \
	sparse/distributed/exchange_steps.h \
	sparse/distributed/halo.c \
	sparse/distributed/halo.h \
	sparse/distributed/halo_steps.h

typed_sources += \
	sparse/distributed/adjoint.c \
	sparse/distributed/adjoint_steps.h \
	sparse/distributed/border.h \
	sparse/distributed/gather.c \
	sparse/distributed/gather.h \
	sparse/distributed/gather_steps.h \
	sparse/distributed/given.c \
	sparse/distributed/given.h \
	sparse/distributed/operator.c \
	sparse/distributed/operator_steps.h \
	sparse/distributed/split.c \
	sparse/distributed/split_steps.h

typed_kernels += sparse/distributed/kernels.cu
shared_kernels += sparse/distributed/halo_kernels.cu
