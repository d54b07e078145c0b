from rules.astrogation.schools import School
from rules.units import figure, signed


def quirks(school: School) -> str:
    make = f" with {school.microjump_make} drives" if school.microjump_make else ""
    lines = [
        school.home_sectors and f"+1 at home in {' or '.join(school.home_sectors)}",
        school.malf and f"{signed(school.malf)} Malf",
        school.familiar_sector and f"+1 Malf on certified courses from {school.familiar_sector}",
        school.plotting and f"{signed(school.plotting)} to plot",
        school.blind and f"{signed(school.blind)} to jump blind",
        school.recovery and f"{signed(school.recovery)} to recover",
        school.long_reach != School().long_reach and f"{signed(school.long_reach)} at ¾ to full Reach",
        school.microjump and f"{signed(school.microjump)} to microjump{make}",
        school.time_factor != 1 and f"×{figure(school.time_factor)} time",
        school.error_pc and f"arrival error as if {figure(school.error_pc)} pc longer",
    ]
    return "; ".join(line for line in lines if isinstance(line, str) and line) or "no quirks"
