"""Builds the search kernel. Where it cannot be compiled, the Python reference takes its place."""

from Cython.Build import cythonize
from setuptools import find_namespace_packages, find_packages, setup

kernels = cythonize(
    "hfplan/**/*.pyx",
    build_dir="build",
    compiler_directives={
        "language_level": 3,
        "boundscheck": False,
        "initializedcheck": False,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
    },
)
for kernel in kernels:
    kernel.optional = True

regions = [f"hfplan.maps.{name}" for name in find_namespace_packages("maps", exclude=["__*"])]

setup(
    packages=[*find_packages(include=["hfplan*"]), "hfplan.maps", *regions],
    package_dir={"hfplan.maps": "maps"},
    ext_modules=kernels,
)
