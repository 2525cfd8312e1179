"""What a game with dice gives `judge verify`."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from judge.core.dice import Throw
from judge.core.play import Json

S_contra = TypeVar("S_contra", contravariant=True)


class Auditor(Protocol[S_contra]):
    """Release 1.0.0 recorded only a digest of each state, and results only as text. Both are fixed for good, so the
    two methods that know them never follow a change of wording or of the stored format."""

    def facts(self, state: S_contra) -> Mapping[str, str]:
        """The position and options, by name. Only a turn or a master's edit changes them; orders and seats never do."""

    def published(self, dump: Json) -> Json:
        """A stored state as the record shows it to anyone: without what was written for the master alone."""
        return dump

    def first_dump(self, state: S_contra, before: Json, results: str) -> Json:
        """`state` as release 1.0.0 stored it, after the turn that began at `before` and was mailed as `results`."""

    def first_results_agree(self, state: S_contra, throws: Sequence[Throw], results: str) -> bool:
        """Whether results in the words of release 1.0.0 tell of these throws and this position."""
