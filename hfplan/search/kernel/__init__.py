"""The search in Cython. docs/search.md gives the job of each module; start at search.pyx."""
