"""Why cells are wrong, or could not be proved: a kind of fault, and the facts of the case."""

from dataclasses import dataclass

from sheetlife.messages import Message, message


@dataclass(frozen=True)
class Cause:
    """`key` is the kind, with a variant after a slash if the kind has several messages."""

    key: str
    facts: tuple[tuple[str, object], ...] = ()

    @staticmethod
    def of(key: str, **facts: object) -> "Cause":
        return Cause(key, tuple(facts.items()))

    @property
    def kind(self) -> str:
        return self.key.partition("/")[0]

    def with_facts(self, **facts: object) -> "Cause":
        return Cause.of(self.key, **dict(self.facts) | facts)

    def message(self, **more: object) -> Message:
        """Its message, which may need `more` facts, such as the `first` of the cells."""
        return message(f"faults.{self.key}", **dict(self.facts) | more)
