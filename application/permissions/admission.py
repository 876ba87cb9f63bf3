"""What the gate let a call do, so that it can tell later whether the owner has taken any of it away."""

from collections.abc import Mapping

from attrs import frozen

from domain.permissions.levels import Level, Need


@frozen
class Admission:
    levels: Mapping[Need, Level]
    """The level at which each need passed."""
    resets: int
    """How often the owner had reset the chats' grants by then."""

    def lost(self, levels_now: Mapping[Need, Level], resets_now: int) -> Need | None:
        """Returns the first need that no longer holds.

        `once` lasts for its call. So does a chat's grant that ends by itself, as when the call closes the project.
        """
        for need, level_then in self.levels.items():
            level_now = levels_now[need]
            was_reset = level_then is Level.SESSION and resets_now != self.resets
            has_to_stand = level_then is Level.ALWAYS or was_reset
            if level_now is Level.NEVER or (has_to_stand and not level_now.allows):
                return need
        return None
