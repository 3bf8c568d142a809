"""How compilers are called and installed on each system."""

import os
import sys

Choices = tuple[tuple[str, ...], ...]  # of flags, best first; the first that works is used

C_FLAGS: tuple[str, ...]
C_LINKING: Choices
RUST_LINKING: Choices
# Linux gives a program its stack as it starts. The others take the size from the program's file.
if sys.platform == "win32":
    PROGRAM_SUFFIX = ".exe"
    C_FLAGS = ()
    C_LINKING = (
        ("-static", "-s", f"-Wl,--stack,{1 << 30}"),
        ("-static", "-s", f"-Wl,--stack,{1 << 28}"),  # all that a 32-bit program can have
        (f"-Wl,/STACK:{1 << 30}",),  # clang with Microsoft's linker
        (),
    )
    RUST_LINKING = (f"-Clink-arg=/STACK:{1 << 30}",), (f"-Clink-arg=-Wl,--stack,{1 << 30}",), ()
elif sys.platform == "darwin":
    PROGRAM_SUFFIX = ""
    C_FLAGS = ("-pthread",)
    LARGEST_STACK = f"-Wl,-stack_size,{1 << 29:#x}"
    C_LINKING = (LARGEST_STACK,), ()
    RUST_LINKING = (f"-Clink-arg={LARGEST_STACK}",), ()
else:
    PROGRAM_SUFFIX = ""
    # Without that model, global arrays over 2 GiB fail to link, which would be CE and not MLE.
    C_FLAGS = ("-pthread", "-mcmodel=medium") if os.uname().machine == "x86_64" else ("-pthread",)
    # Static programs start several times faster. Before glibc 2.34, threads need all of pthread.
    STATIC = ("-static", "-s", "-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive")
    C_LINKING = (*STATIC, "-fuse-ld=gold"), STATIC, ()
    RUST_LINKING = ("-Cstrip=symbols", "-Ctarget-feature=+crt-static"), ()


def linking_or_older(standard: str) -> Choices:
    """The MinGW that most tutorials install is GCC 6, which gets the latest standard it knows."""
    older = [(*flags, standard) for flags in C_LINKING] if sys.platform == "win32" else []
    return *C_LINKING, *older


def how_to_install(what: str, debian: str, macos: str, windows: str) -> str:
    """From Debian's package, and from whole commands for the others."""
    if sys.platform == "win32":
        return f"Install {what} ({windows}), and open a new terminal."
    if sys.platform == "darwin":
        return f"Install {what} ({macos})."
    return f"Install {what} (on Debian and Ubuntu: sudo apt install {debian})."
