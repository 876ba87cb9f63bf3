"""When a compiler's own check for changes can be trusted, and which compiled units it must not see.

Compilers compare file times, in whole seconds or pairs of them. They miss changed options, forms and resources, and
some includes. Free Pascal misses a changed body of an inline or generic routine. And all of them take a compiled unit
whose source is gone, even in a full build.
"""

from collections.abc import Collection, Mapping
from pathlib import PurePath
from typing import NamedTuple

from attrs import field, frozen

COARSEST_GRAIN_NS = 2 * 10**9


class Version(NamedTuple):
    written_ns: int
    digest: bytes


@frozen
class Inputs:
    """All that a build may read."""

    options: tuple[object, ...]
    versions: Mapping[PurePath, Version]
    plain_units: frozenset[PurePath] = frozenset()
    """The sources whose change the compiler notices and handles, if their time is clearly later."""
    scripted: Mapping[PurePath, frozenset[PurePath]] = field(factory=dict)
    """For each `.res` that is made from an `.rc`, that script and the files that it names."""


def needs_full_build(before: Inputs, built_ns: int, now: Inputs, grain_ns: int) -> bool:
    """Whether compiling only what the compiler finds changed could leave something stale.

    `built_ns` is when the build from `before` last looked at a file, and `grain_ns` the step of the compiler's clock.
    """
    # A new file may hide another of its name.
    if before.options != now.options or before.versions.keys() != now.versions.keys():
        return True
    for file, version in now.versions.items():
        if version == before.versions[file]:
            continue
        latest = max(built_ns, before.versions[file].written_ns)
        is_clearly_later = version.written_ns // grain_ns > latest // grain_ns
        if not (is_clearly_later and file in now.plain_units and file in before.plain_units):
            return True
    return False


def outdated_resources(before: Inputs | None, now: Inputs) -> list[PurePath]:
    """The `.res` files that were made from an earlier state of their script, or of a file that it names."""

    def has_changed(file: PurePath) -> bool:
        earlier = before.versions.get(file) if before else None
        return earlier is not None and earlier.digest != now.versions[file].digest

    def is_outdated(resource: PurePath, sources: Collection[PurePath]) -> bool:
        version = now.versions[resource]
        if before and before.versions.get(resource) == version and any(map(has_changed, sources)):
            return True
        # A checkout writes them in any order.
        return any(now.versions[file].written_ns > version.written_ns + COARSEST_GRAIN_NS for file in sources)

    return [resource for resource, sources in now.scripted.items() if is_outdated(resource, sources)]


def is_compiled_into(compiled: Collection[str], with_source: Collection[str]) -> bool:
    """Whether a folder with these compiled units is one that builds write to, rather than a library's.

    It is if at least half of them have a source. The others are then left over from sources that are gone.
    """
    return 2 * sum(name in with_source for name in compiled) >= len(compiled)
