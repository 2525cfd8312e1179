"""Who leads a game, in a sentence."""

from judge.core.words import count, join
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.text.wording import Wording


def lead(words: Wording, position: Position) -> str:
    sizes = {power: position.size(power) for power in words.variant.nations}
    best = max(sizes.values())
    leaders = [power for power, size in sizes.items() if size == best]
    centres = count(best, "centre") + " with raises" * any(map(position.raises, leaders))
    if len(leaders) > 1:
        who = join(map(words.power, leaders)) if len(leaders) < 4 else count(len(leaders), "power")
        return f"Level in the lead: {who}, on {centres} of the {words.variant.victory} that win."
    margin = best - max((size for size in sizes.values() if size < best), default=0)
    return f"In the lead by {margin}: {words.power(leaders[0])}, on {centres} of the {words.variant.victory} that win."
