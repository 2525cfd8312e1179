"""Who leads a game, in a sentence."""

from judge.core.words import count, join
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.wording import Wording


def lead(words: Wording, position: Position) -> str:
    sizes = {power: position.size(power) for power in words.variant.nations}
    best = max(sizes.values())
    leaders = [power for power, size in sizes.items() if size == best]
    raised = ", counting raises" * any(map(position.raises, leaders))
    held = f"{best} of the {words.variant.victory} centres needed to win{raised}"
    if len(leaders) > 1:
        who = join(map(words.people, leaders)) if len(leaders) < 4 else count(len(leaders), "power")
        return sentence(f"{who} share the lead, with {held}")
    margin = best - max((size for size in sizes.values() if size < best), default=0)
    leader = words.people(leaders[0])
    return sentence(f"{leader} {'lead' if leader.startswith('the ') else 'leads'} by {margin}, with {held}")
