"""Following links between systems."""

from collections.abc import Container, Iterable, Mapping


def reachable(
    starts: Iterable[str], links: Mapping[str, Iterable[str]], within: Container[str] | None = None
) -> list[str]:
    """The starts, then the systems that they lead to, nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for system in found:
        for other in links.get(system, ()):
            if other not in seen and (within is None or other in within):
                seen.add(other)
                found.append(other)
    return found
