"""What Linux says of the hardware, and of a bot's memory."""

import os
import platform
import re
import sqlite3
import tempfile
from collections import Counter
from importlib.metadata import version
from pathlib import Path


def _field(path, name):
    found = re.search(rf"^{name}\s*:\s*(.+)$", Path(path).read_text(), re.MULTILINE)
    return found and found[1]


def _mebibytes(path, name):
    return int(_field(path, name).split()[0]) / 1024


def _file_system(folder):
    mounts = [line.split()[1:3] for line in Path("/proc/mounts").read_text().splitlines()]
    return max((len(point), kind) for point, kind in mounts if folder.is_relative_to(point))[1]


def describe():
    processor = _field("/proc/cpuinfo", "model name") or platform.machine()
    return (
        f"{processor}, {len(os.sched_getaffinity(0))} cores (shared with the stand-in), "
        f"{_mebibytes('/proc/meminfo', 'MemTotal') / 1024:.0f} GiB, "
        f"{_file_system(Path(tempfile.gettempdir()).resolve())}; load {os.getloadavg()[0]:.1f} at the start. "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, discord.py {version('discord.py')}."
    )


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_memory(bot):
    """The sum over its processes, and how much of that is files, such as libraries, which several have mapped."""
    peaks = [_mebibytes(f"/proc/{pid}/status", "VmHWM") for pid in bot.pids()]
    mapped = [_mapped_files(pid) for pid in bot.pids()]
    twice = sum(sum(sorted(files[name] for files in mapped)[:-1]) for name in mapped[0])
    each = " + ".join(f"{peak:.0f}" for peak in peaks)
    return f"{sum(peaks):.0f} MiB ({each}), which counts {twice:.0f} MiB of shared libraries again"


def _mapped_files(pid):
    """The resident MiB of each file's pages that the process has not written to."""
    sizes = Counter()
    pattern = r"^\S+ r..p \S+ \S+ \d+ +(/\S+)$.*?^Rss: +(\d+).*?^Anonymous: +(\d+)"
    for name, resident, own in re.findall(pattern, Path(f"/proc/{pid}/smaps").read_text(), re.M | re.S):
        sizes[name] += (int(resident) - int(own)) / 1024
    return sizes
