"""Lists the packages and the kernel's modules. build_backend.py says how those are compiled."""

from pathlib import Path

from setuptools import Extension, find_namespace_packages, find_packages, setup

from build_backend import BuildKernel

# Optional, since the Python search takes the place of a kernel that cannot be compiled.
kernel = [
    Extension(".".join(source.with_suffix("").parts), [str(source)], optional=True)
    for source in sorted(Path("hfplan").rglob("*.pyx"))
]
regions = [f"hfplan.maps.{name}" for name in find_namespace_packages("maps", exclude=["__*"])]

setup(
    packages=[*find_packages(include=["hfplan*"]), "hfplan.maps", *regions],
    package_dir={"hfplan.maps": "maps"},
    ext_modules=kernel,
    cmdclass={"build_ext": BuildKernel},
)
