"""The two ways to say no: to a malformed input, and to an illegal action."""


class BadInput(Exception):
    """A file or argument that cannot be used. The message names the file, the place and the cause."""


class Refusal(Exception):
    """An action that the rules forbid, with the rule's number and a sentence for the player."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"
