"""Builds the search kernel. Where it cannot be compiled, the Python reference takes its place."""

from Cython.Build import cythonize
from setuptools import find_packages, setup

kernels = cythonize(
    "hfplan/**/*.pyx",
    build_dir="build",
    compiler_directives={
        "language_level": 3,
        "boundscheck": False,
        "initializedcheck": False,
        "wraparound": False,
        "cdivision": True,
    },
)
for kernel in kernels:
    kernel.optional = True

setup(
    packages=[*find_packages(include=["hfplan*"]), "hfplan.maps"],
    package_dir={"hfplan.maps": "maps"},
    ext_modules=kernels,
)
