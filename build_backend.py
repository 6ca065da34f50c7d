"""The build backend: setuptools' own, but it asks for Zig's C compiler where none other works."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, build_meta
from setuptools.build_meta import *  # noqa: F403 (the hooks that are not redefined below)
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, CompileError

ZIG = "ziglang==0.15.2"  # pinned, since its releases are not compatible with each other

_ZIG_PROCESSORS = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}
_ZIG_SYSTEMS = {"linux": "linux", "darwin": "macos", "win32": "windows-gnu"}
_OLDEST_DARWIN = 22  # macOS 13, the oldest that this Zig runs on

_CYTHON_DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "initializedcheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}

_Settings = dict[str, str | list[str] | None] | None


def get_requires_for_build_wheel(config_settings: _Settings = None) -> list[str]:
    needs_zig = _zig_target() is not None and not _has_compiler()
    return build_meta.get_requires_for_build_wheel(config_settings) + ([ZIG] if needs_zig else [])


get_requires_for_build_editable = get_requires_for_build_wheel


class BuildKernel(build_ext):
    """Compiles the kernel with the system's compiler, or else with Zig's, or else leaves it out."""

    def run(self) -> None:
        self._uses_zig = not _has_compiler()
        if self._uses_zig and not (_zig_target() and find_spec("ziglang")):
            self.warn("No C compiler works here, so hfplan will use its slow Python search.")
            return
        from Cython.Build import cythonize

        translated = cythonize(
            self.extensions, build_dir="build", compiler_directives=_CYTHON_DIRECTIVES
        )
        sources = {module.name: module.sources for module in translated}
        for module in self.extensions:
            module.sources = sources[module.name]
        self.parallel = self.parallel or os.cpu_count()
        super().run()

    def build_extension(self, ext: Extension) -> None:
        if not self._uses_zig:
            super().build_extension(ext)
            return
        built = Path(self.get_ext_fullpath(ext.name))
        # The Windows linker leaves files beside its output, which must stay out of the wheel.
        scratch = Path(self.build_temp, built.name)
        for folder in (built.parent, scratch.parent):
            folder.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", *ext.sources, "-o", str(scratch)]
        cache = os.path.abspath(os.path.join(self.build_temp, "zig"))
        env = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache, **os.environ}
        if status := subprocess.call([*command, *self._zig_options()], env=env):
            raise CompileError(f"Zig's compiler exited with status {status}")
        shutil.move(scratch, built)

    def _zig_options(self) -> list[str]:
        options = ["-shared", "-s", "-O3", "-fwrapv", "-DNDEBUG", "-fno-sanitize=undefined"]
        options += [f"-I{folder}" for folder in self.include_dirs]
        if sys.platform == "linux":  # the system's own C library, which may be glibc or musl
            options += ["-mcpu=baseline"]
        else:  # Zig's own headers, so that it looks for no SDK
            options += ["-target", str(_zig_target())]
        if sys.platform == "darwin":
            options += ["-undefined", "dynamic_lookup"]
        if sys.platform == "win32":
            # Python's headers and setuptools leave these to Microsoft's compiler.
            library = f"python{sysconfig.get_config_var('py_version_nodot')}"
            options += ["-DMS_WIN64", os.path.join(sys.base_exec_prefix, "libs", f"{library}.lib")]
        return options + shlex.split(os.environ.get("CFLAGS", ""))


def _has_compiler() -> bool:
    """Whether setuptools can build an extension module here."""
    # Without Apple's tools, running `cc` would open a window that offers to install them.
    apples = sys.platform == "darwin" and "CC" not in os.environ
    if apples and subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode:
        return False
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        source = "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"
        Path("probe.c").write_text(source)
        probe = Distribution({"name": "probe", "ext_modules": [Extension("probe", ["probe.c"])]})
        try:
            probe.run_command("build_ext")
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def _zig_target() -> str | None:
    """Zig's name for this system, or None if Zig could not build the kernel here."""
    # A Python for x86-64 may run on an Arm laptop, where Windows reports the laptop's processor.
    machine = sysconfig.get_platform()[4:] if sys.platform == "win32" else platform.machine()
    processor, system = _ZIG_PROCESSORS.get(machine), _ZIG_SYSTEMS.get(sys.platform)
    too_old = system == "macos" and int(platform.release().split(".")[0]) < _OLDEST_DARWIN
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return f"{processor}-{system}" if processor and system and has_headers and not too_old else None
