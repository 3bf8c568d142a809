"""Variants of the languages' rows, which report faults that a plain build lets pass."""

import sys

from judge.languages.language import Language
from judge.languages.table import CPP, GO, JAVA, RUST, C

SIGQUIT, SIGABRT = 3, 6

WARNINGS = ("-Wall", "-Wextra", "-Wno-sign-compare", "-Wno-unused-result", "-Wno-error")
SANITIZERS = (
    *("-O1", "-g1", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"),
    *("-fsanitize=address,undefined,float-cast-overflow", "-D_GLIBCXX_ASSERTIONS"),
)
# A leak is no fault here, and freed memory that is held back would count against the limit.
SANITIZER_OPTIONS = (
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=16"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
)
SANITIZER_CLUTTER = (
    r"^ +#\d+ 0x\w+ in (?:__|_start\b|std::__glibcxx_assert_fail).*\n"
    r"|^(?:={20,}|AddressSanitizer(?::DEADLYSIGNAL| can not provide).*|==\d+==ABORTING)\n"
    r"|^(?:==\d+==ERROR|SUMMARY): AddressSanitizer: ABRT .*\n"
    r"|^Shadow bytes around the buggy address:\n(?:(?:  |=>|Shadow byte legend).*\n)*"
)


def debugging_variant(language: Language) -> Language | None:
    """None if the language has nothing to add. Building it may fail where a library is absent."""
    if language.is_debugging:
        return language
    if language.id in (C.id, CPP.id):
        return language._replace(
            flags=(*language.flags, *WARNINGS, *SANITIZERS),
            extras=(),  # the sanitizers cannot be linked statically
            environment=(*language.environment, *SANITIZER_OPTIONS),
            is_debugging=True,
            stack_signal=SIGABRT,
        )
    if language.id == RUST.id:
        return language._replace(flags=(*language.flags, "-Coverflow-checks=on"), is_debugging=True)
    if language.id in (JAVA.id, GO.id):
        return language._replace(stack_signal=SIGQUIT)
    return None


def local_variant(language: Language) -> Language:
    """For `judge test --debug`. A fault that it finds ends the run."""
    variant = debugging_variant(language) or language
    if language.id in (C.id, CPP.id):
        flags = (*variant.flags, "-UONLINE_JUDGE", "-DLOCAL", "-fno-sanitize-recover=all")
        variant = variant._replace(flags=flags, is_local=True, foreign_frame=SANITIZER_CLUTTER)
        if sys.platform == "win32":  # MinGW has no sanitizers
            usable = tuple(flag for flag in flags if not flag.startswith("-fsanitize"))
            return variant._replace(flags=usable, extras=language.extras)
        return variant._replace(remedy="Install its sanitizers, libasan and libubsan.")
    if language.id == RUST.id:
        return variant._replace(flags=(*variant.flags, "-Cdebug-assertions=on", "--cfg=LOCAL"))
    if language.id == JAVA.id:
        local = {"-DONLINE_JUDGE=true": ("-DLOCAL=true", "-ea")}
        return variant._replace(
            run=tuple(it for old in variant.run for it in local.get(old, [old]))
        )
    return variant
