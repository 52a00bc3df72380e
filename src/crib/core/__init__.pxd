# The kernels: header-only Cython, compiled into crib._core. See docs/dev/architecture.md.
