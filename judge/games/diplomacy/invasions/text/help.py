"""What Invasions adds to HELP and RULES."""

from collections.abc import Iterable, Iterator

from judge.core.play import Usage
from judge.core.words import join
from judge.games.diplomacy.invasions import empires, homes
from judge.games.diplomacy.rules.results import Change, Event
from judge.games.diplomacy.rules.variant import Life
from judge.games.diplomacy.text.winter_text import ONE_UNIT_A_CENTRE
from judge.games.diplomacy.text.wording import Wording

ORDERS = (
    Usage(
        "BSC",
        "BSC <centre>[, <centre>...]",
        "In winter, where you may build next winter, best first. Sent with the autumn's moves, the list is kept.",
        ("BSC {center}, {other_center}",),
    ),
    Usage(
        "HSC", "HSC <centre>", "In winter, names a lasting home, when your flag or your size allows.", ("HSC {center}",)
    ),
    Usage(
        "DESTROY", "DESTROY HSC <centre>[, <centre>...]", "In winter, gives up homes.", ("Destroy HSC {other_center}",)
    ),
    Usage(
        "ISC",
        "ISC <centre>[, <centre>...]",
        "In winter, an Empire makes homes imperial centres.",
        ("ISC {other_center}",),
    ),
    Usage("ICC", "ICC <centre>", "In winter, an Empire makes an imperial centre its capital.", ("ICC {other_center}",)),
    Usage(
        "IMPERIAL",
        "IMPERIAL ORDER <centre> | REPEAT IMPERIAL ORDER | RETIRE IMPERIAL ORDER",
        "In winter, an Empire announces the centre that it will take this year, or answers for having failed to.",
        ("Imperial Order {target}", "Repeat Imperial Order", "Retire Imperial Order"),
    ),
)

TERMS = {
    ("bsc", "build site", "site"): (
        "A build site: a centre that you name in one winter, so as to build there in the next. You have "
        f"{homes.FLAG_HOMES}, less one for each home."
    ),
    ("hsc", "home", "home centre", "home center"): (
        "A home: a centre in which you can build every winter, while you own it. A flag gives you one. A power "
        "that shrinks to 9, 6 or 3 centres keeps at most 3, 2 or 1."
    ),
    ("flag", "h+1", "h+2", "h+3", "h+4"): (
        "Notice of a new home. You earn [H+1] at 3 centres, [H+2] at 6, [H+3] at 9 and [H+4] at 12. If you are "
        "still that large next winter, you turn one of your build sites into a home."
    ),
    ("held",): (
        f"From {homes.FURTHER_HOMES_SIZE} centres, a centre in which your unit was ordered to hold in both spring "
        f"and fall can become a home, up to {homes.MOST_HOMES} in all."
    ),
    ("empire",): (
        f"A power that has reached {empires.EMPIRE_SIZE} centres. It can name imperial centres and a capital, and "
        "give Imperial Orders."
    ),
    ("isc", "imperial centre", "imperial center"): (
        "An imperial centre: an Empire's home that is never given up, and never becomes another power's home."
    ),
    ("icc", "capital"): "An Empire's capital, which is one of its imperial centres. Its raises are built there.",
    ("imperial order", "target"): (
        "An Empire's announcement, in winter, of a centre that it will take this year. Success earns a raise. "
        "Failure freezes its units near the target, and it must then repeat or retire the order."
    ),
    ("raise", "raises"): (
        "The reward for an Imperial Order. While you own your capital, each counts as one more centre, both for "
        "units and towards victory."
    ),
    ("frozen",): (
        "For a year after a failed Imperial Order, a unit near its target can only hold. It cannot be supported "
        "or removed, and is destroyed if dislodged."
    ),
}


def edit_usage(usual: Usage) -> Usage:
    return usual._replace(
        meaning=f"{usual.meaning} BSC, HSC, ISC, ICC, TARGET, FROZEN and HELD take a power, and provinces or NONE. "
        "FLAG, RAISES and SIZE (its centres last winter) take a power and a number. "
        "EMPIRE takes a power, and NO to undo it.",
        examples=(
            *usual.examples,
            "Edit BSC {power} {center}, {other_center}",
            "Edit HSC {power} {center}",
            "Edit flag {power} 2",
        ),
    )


def rules(words: Wording) -> dict[str, str]:
    fixed = [words.people(power) for power, nation in words.variant.nations.items() if nation.life is not Life.TRIBE]
    return {
        "Winter. ": (
            f"{ONE_UNIT_A_CENTRE} New units go in your empty build sites (BSC), which you name a winter ahead, "
            "or homes."
        ),
        "Homes. ": (
            "At 3, 6, 9 and 12 centres you earn a flag, and a year later one site becomes a lasting home (HSC)."
            + f" Those of {join(fixed)} are fixed." * bool(fixed)
        ),
        "Empires. ": (
            f"At {empires.EMPIRE_SIZE} centres you can announce a target each winter. Taking it earns a raise, which "
            "counts as a centre, towards victory too."
        ),
    }


def first_winter(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if event.change is Change.SITES:
            yield "The last line names your build sites for next winter."
        elif event.change is Change.FLAGGED:
            yield f"You also earn the flag [H+{event.number}]. Stay this large, and next winter you name a home."
