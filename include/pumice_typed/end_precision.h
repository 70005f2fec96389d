/* Takes back the names that each_precision.h defines for one precision. */
#undef PUMICE_T
#undef PUMICE_R
#undef PUMICE_NAME
#undef PUMICE_PICK
#undef PUMICE_IS_COMPLEX
