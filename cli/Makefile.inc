bin_PROGRAMS += pumice
pumice_SOURCES = \
	cli/command.c \
	cli/command.h \
	cli/eig.c \
	cli/eig.h \
	cli/eig_typed.h \
	cli/json.c \
	cli/json.h \
	cli/main.c \
	cli/options.c \
	cli/options.h \
	cli/progress.c \
	cli/progress.h \
	cli/report.c \
	cli/solve.c \
	cli/solve.h \
	cli/system.c \
	cli/system_typed.h

# Static, so that it starts with no libtool wrapper and few symbols to resolve.
pumice_LDADD = libpumice.la
pumice_LDFLAGS = -static
