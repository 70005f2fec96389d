typed_sources += dense/hessenberg.h
