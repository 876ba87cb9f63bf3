"""Sharing something scarce among clients, so that no single one can use it up."""


class Quota:
    def __init__(self, in_all: int, for_each: int) -> None:
        self.in_all = in_all
        self.for_each = for_each
        self._used = 0
        self._used_by: dict[str, int] = {}

    def take(self, client: str, amount: int = 1) -> bool:
        """Whether there was room. What was taken has to be given back."""
        held = self._used_by.get(client, 0) + amount
        if held > self.for_each or self._used + amount > self.in_all:
            return False
        self._used_by[client] = held
        self._used += amount
        return True

    def give_back(self, client: str, amount: int = 1) -> None:
        self._used -= amount
        if held := self._used_by.pop(client) - amount:
            self._used_by[client] = held
