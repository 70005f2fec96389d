typed_sources += matrices/stencils.c
