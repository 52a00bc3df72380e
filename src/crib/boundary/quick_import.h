/* Under the Limited API, Cython imports `inspect` just to read these flags, which takes longer
 * than all the rest of `import crib`. Every CPython 3 has the same values, so set them here.
 *
 * That replaces a private function of Cython's, so it is done only for the versions whose function
 * is known to set just these. Any other version builds a correct core that is slower to import. */
#if CYTHON_COMPILING_IN_LIMITED_API && !defined(CO_OPTIMIZED) && \
    CYTHON_HEX_VERSION >= 0x03020000 && CYTHON_HEX_VERSION < 0x03040000
#define __Pyx_init_co_variables()                                                          \
  ((void)__Pyx_init_co_variables, CO_OPTIMIZED = 0x1, CO_NEWLOCALS = 0x2, CO_VARARGS = 0x4, \
   CO_VARKEYWORDS = 0x8, CO_GENERATOR = 0x20, CO_COROUTINE = 0x80, CO_ASYNC_GENERATOR = 0x200, 0)
#endif
