"""Runs the sections, and prints their figures as one Markdown table. It needs Linux."""

import argparse
import asyncio
import sys

import tests.benchmark
from tests.benchmark import bursts, growth, history, machine, neighbours, planning, scale, servers, throughput
from tests.harness.standin import Violation

SECTIONS = {
    module.__name__.rpartition(".")[2]: module
    for module in (throughput, servers, scale, growth, planning, neighbours, bursts, history)
}


async def report(names, quick):
    print(machine.describe() + (" Quick run, at reduced sizes." if quick else ""))
    print("\n| Section | Measure | Result |\n| --- | --- | --- |", flush=True)
    for name in names:
        async for measure, result in SECTIONS[name].measure(quick):
            print(f"| {name} | {measure} | {result} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmark",
        description=tests.benchmark.__doc__,
        epilog="Databases go in the temporary folder, so point TMPDIR at the disk that you mean to measure.",
    )
    parser.add_argument("--quick", action="store_true", help="small sizes: a check that it all runs")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}")
    args = parser.parse_args()
    if unknown := [name for name in args.sections if name not in SECTIONS]:
        parser.error(f"there is no section {', '.join(unknown)}")
    try:
        asyncio.run(report(args.sections or SECTIONS, args.quick))
    except Violation as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
