shared_sources += \
	runtime/backend.h \
	runtime/cpu_backend.c \
	runtime/cpu_launcher.c \
	runtime/environment.c \
	runtime/error.c \
	runtime/error.h \
	runtime/init.c \
	runtime/job.c \
	runtime/job.h \
	runtime/letters.c \
	runtime/loop.h \
	runtime/memory.c \
	runtime/memory.h \
	runtime/mixing.h \
	runtime/portable.h \
	runtime/public_scalar.h \
	runtime/queue.c \
	runtime/ranks.c \
	runtime/ranks.h \
	runtime/scalar.h \
	runtime/step.h \
	runtime/step_cpu.h \
	runtime/step_cuda.cuh \
	runtime/transfer.c \
	runtime/transport.h \
	runtime/trusted.c \
	runtime/trusted.h

typed_sources += \
	runtime/print.c \
	runtime/print.h \
	runtime/public_scalar.c \
	runtime/team.h

if WITH_CUDA
shared_sources += \
	runtime/cuda/backend.c \
	runtime/cuda/backend.h \
	runtime/cuda/launcher.c \
	runtime/cuda/libraries.c \
	runtime/cuda/libraries.h \
	runtime/cuda/loop.c \
	runtime/cuda/memory.c \
	runtime/cuda/queue.c \
	runtime/cuda/sort.h
endif

shared_kernels += runtime/cuda/scan.cu runtime/cuda/sort.cu
