typed_sources +=
