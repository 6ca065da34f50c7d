"""Builds the search kernel. Where it cannot be compiled, the Python reference takes its place."""

import os

from Cython.Build import cythonize
from setuptools import find_packages, setup

# HFPLAN_CHECKED=1 builds a slower kernel that checks every array index.
checked = bool(os.environ.get("HFPLAN_CHECKED"))
kernels = cythonize(
    "hfplan/**/*.pyx",
    build_dir="build/checked" if checked else "build",
    compiler_directives={
        "language_level": 3,
        "boundscheck": checked,
        "initializedcheck": checked,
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
