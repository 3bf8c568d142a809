"""The calls to Windows that neither Python nor psutil offers."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_uint64
from ctypes.wintypes import HANDLE

assert sys.platform == "win32"

BASIC_ACCOUNTING, EXTENDED_LIMITS = 1, 9
LIMIT_JOB_MEMORY, DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x200, 0x400, 0x2000
FAIL_CRITICAL_ERRORS, NO_FAULT_DIALOG = 1, 2
LONGEST_PATH = 32_767
TICKS_PER_SECOND = 10_000_000

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateJobObjectW.restype = HANDLE


class Accounting(ctypes.Structure):
    _fields_ = (
        ("user_time", c_int64),
        ("kernel_time", c_int64),
        ("times_of_period", c_int64 * 2),
        ("counts", c_uint32 * 4),
    )


class BasicLimits(ctypes.Structure):
    _fields_ = (
        ("user_times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set_range", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    )


class ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", BasicLimits),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class MemoryCounters(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("page_faults", c_uint32),
        ("peak_working_set", c_size_t),
        ("others", c_size_t * 7),
    )


class Job:
    """A Job Object. All its processes die when it is closed, or when the judge dies."""

    def __init__(self, commit_bytes: int) -> None:
        # Children inherit this. A crash or a missing library would otherwise wait for a click.
        kernel32.SetErrorMode(FAIL_CRITICAL_ERRORS | NO_FAULT_DIALOG)
        self._handle = HANDLE(_checked(kernel32.CreateJobObjectW(None, None)))
        flags = LIMIT_JOB_MEMORY | DIE_ON_UNHANDLED_EXCEPTION | KILL_ON_JOB_CLOSE
        cap = min(commit_bytes, sys.maxsize)  # which is less in a 32-bit Python
        limits = ExtendedLimits(basic=BasicLimits(flags=flags), job_memory=cap)
        _checked(kernel32.SetInformationJobObject(self._handle, EXTENDED_LIMITS, *_sized(limits)))

    def add(self, process_handle: int) -> None:
        _checked(kernel32.AssignProcessToJobObject(self._handle, HANDLE(process_handle)))

    def cpu_seconds(self) -> float:
        """Of all its processes, past and present."""
        used = Accounting()
        query = kernel32.QueryInformationJobObject
        _checked(query(self._handle, BASIC_ACCOUNTING, *_sized(used), None))
        return int(used.user_time + used.kernel_time) / TICKS_PER_SECOND

    def kill(self) -> None:
        _checked(kernel32.TerminateJobObject(self._handle, 1))

    def close(self) -> None:
        kernel32.CloseHandle(self._handle)


def peak_memory_of(process_handle: int) -> int:
    """psutil refuses to tell this of a process that has ended."""
    counters = MemoryCounters(size=ctypes.sizeof(MemoryCounters))
    kernel32.K32GetProcessMemoryInfo(HANDLE(process_handle), *_sized(counters))
    return int(counters.peak_working_set)


def short_path(path: str) -> str:
    """In ASCII, if its disk keeps such names. MinGW knows no letter outside the code page."""
    found = ctypes.create_unicode_buffer(LONGEST_PATH)
    return found.value if kernel32.GetShortPathNameW(path, found, LONGEST_PATH) else path


def _sized(record: ctypes.Structure) -> tuple[object, int]:
    return ctypes.byref(record), ctypes.sizeof(record)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
