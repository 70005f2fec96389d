# BLAS 2 and 3, factorizations and eigenproblems.
shared_sources += \
	dense/arguments.c \
	dense/arguments.h \
	dense/libraries.h
