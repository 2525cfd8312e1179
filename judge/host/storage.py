"""Games to and from the store. Every stored field is named here, so renaming an attribute changes nothing on disk."""

from datetime import datetime

from sqlite_utils import Database

from judge.core.addresses import is_account
from judge.core.errors import JudgeError
from judge.core.play import Json, Level, Pace
from judge.host.clock import timing
from judge.host.game import (
    Clock,
    Departure,
    Game,
    HeldReply,
    Member,
    PhaseActivity,
    Rank,
    Relay,
    Result,
    Scoring,
    Seed,
    Settings,
    Span,
    Stage,
    Standby,
    Statement,
)
from judge.store import accounts, games
from judge.store.editions import Editions

FORMAT = 2


def find_game(db: Database, editions: Editions, name: str) -> Game | None:
    row = games.read(db, name.lower())
    return row and game_from_row(row, editions)


def load_game(db: Database, editions: Editions, name: str) -> Game:
    game = find_game(db, editions, name)
    if game is None:
        raise JudgeError(f"There is no game called '{name}'.")
    return game


def game_from_row(row: games.GameRow, editions: Editions) -> Game:
    record = row.record
    if record["format"] > FORMAT:
        raise JudgeError(f"The game '{row.name}' was stored by a newer judge. Upgrade the judge.")
    rules, result = editions.rules(row.edition), record.get("result")
    return Game(
        name=row.name,
        created=datetime.fromisoformat(record["created"]),
        edition=row.edition,
        rules=rules,
        state=rules.load(row.state),
        settings=_load_settings(record["settings"]),
        stage=Stage(row.stage),
        members=[_load_member(member) for member in record["members"]],
        departures=[Departure(_load_member(d["member"]), d["phase"], d["ejected"]) for d in record["departures"]],
        invited=[_load_member(member) for member in record.get("invited", [])],
        standbys=[_load_standby(standby) for standby in record.get("standbys", [])],
        relays=[Relay(relay["forum"], relay["target"]) for relay in record["relays"]],
        seeds=[Seed(seed["value"], seed["first_turn"]) for seed in record["seeds"]],
        clock=record["clock"] and _load_clock(record["clock"]),
        turn=record["turn"],
        turns_played=record["turns_played"],
        epoch=record["epoch"],
        last_results=record["last_results"] or (record["clock"] or {}).get("told_by"),
        ending=record["ending"],
        result=Result(frozenset(result["powers"]), result["is_win"]) if result else None,
        statements=[Statement(s["author"], s["signature"], s["text"]) for s in record.get("statements", [])],
        statements_due=_load_time(record.get("statements_due")),
        revision=row.revision,
    )


def save_game(db: Database, game: Game) -> None:
    record = {
        "format": FORMAT,
        "created": game.created.isoformat(),
        "settings": _dump_settings(game.settings),
        "members": [_dump_member(member) for member in game.members],
        "departures": [
            {"member": _dump_member(d.member), "phase": d.label, "ejected": d.ejected} for d in game.departures
        ],
        "relays": [{"forum": relay.forum, "target": relay.target} for relay in game.relays],
        "seeds": [{"value": seed.value, "first_turn": seed.first_turn} for seed in game.seeds],
        "clock": game.clock and _dump_clock(game.clock),
        "turn": game.turn,
        "turns_played": game.turns_played,
        "epoch": game.epoch,
        "last_results": game.last_results,
        "ending": game.ending,
        "result": game.result and {"powers": sorted(game.result.powers), "is_win": game.result.is_win},
        "invited": [_dump_member(member) for member in game.invited],
        "standbys": [_dump_standby(standby) for standby in game.standbys],
        "statements": [{"author": s.author, "signature": s.signature, "text": s.text} for s in game.statements],
        "statements_due": _dump_time(game.statements_due),
    }
    row = games.GameRow(game.name, game.edition, game.stage, record, game.rules.dump(game.state), game.revision)
    games.write(
        db,
        row,
        listed=game.settings.listed,
        archived=game.settings.is_archived,
        archive_secret=game.settings.archive_secret,
        due=timing.next_due(game),
        thinking=bool(game.thinking()),
    )
    accounts.set_members(db, game.name, {} if game.stage is Stage.OVER else _accounts(game))


def _accounts(game: Game) -> dict[str, bool]:
    """Each with whether its messages can hold orders or rulings."""
    return {
        address: any(each.rank is not Rank.OBSERVER or each.clerk for each in game.members_at(address))
        for member in game.members
        for address in filter(is_account, member.addresses)
    }


def _dump_time(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def _load_time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _dump_spans(spans: list[Span]) -> Json:
    return [[span.start.isoformat(), span.end.isoformat()] for span in spans]


def _load_spans(data: Json) -> list[Span]:
    return [Span(*map(datetime.fromisoformat, span)) for span in data]


def _dump_member(member: Member) -> Json:
    activity = member.activity
    return {
        "id": member.id,
        "rank": member.rank.value,
        "addresses": member.addresses,
        "password": member.password,
        "token_key": member.secret,
        "roles": sorted(member.roles),
        "preference": member.preference,
        "forum_name": member.forum_name,
        "dummy": member.dummy,
        "level": member.level.value,
        "clerk": member.clerk,
        "masters_own": member.masters_own,
        "open": member.open,
        "misses": member.misses,
        "maps": member.maps,
        "broadcasts": member.broadcasts,
        "press": member.press,
        "absences": _dump_spans(member.absences),
        "absences_taken": _dump_spans(member.absences_taken),
        "former_addresses": member.former_addresses,
        "bounced": _dump_time(member.bounced),
        "name": member.name,
        "zone": member.zone,
        "untold": member.untold,
        "held": member.held and _dump_held(member.held),
        "hints": member.hints,
        "ordered": activity.ordered,
        "doubtful": activity.doubtful,
        "wait": activity.wait,
        "draw": None if activity.draw is None else sorted(activity.draw),
        "concede": activity.concede,
    }


def _load_member(data: Json) -> Member:
    draw = None if data["draw"] is None else frozenset(data["draw"])
    return Member(
        id=data["id"],
        rank=Rank(data["rank"]),
        addresses=data["addresses"],
        password=data["password"],
        secret=data["token_key"],
        roles=frozenset(data["roles"]),
        preference=data["preference"],
        forum_name=data["forum_name"],
        dummy=data["dummy"],
        level=Level(data.get("level", Level.SIMPLE)),
        clerk=data["clerk"],
        masters_own=data["masters_own"],
        open=data["open"],
        misses=data["misses"],
        maps=data["maps"],
        broadcasts=data["broadcasts"],
        press=data["press"],
        absences=_load_spans(data["absences"]),
        absences_taken=_load_spans(data.get("absences_taken", data["absences"])),
        former_addresses=data.get("former_addresses", []),
        bounced=_load_time(data["bounced"]),
        name=data.get("name", ""),
        zone=data.get("zone", ""),
        untold=data.get("untold", 0),
        held=data.get("held") and _load_held(data["held"]),
        hints=data.get("hints", []),
        activity=PhaseActivity(data["ordered"], data["doubtful"], data["wait"], draw, data["concede"]),
    )


def _dump_held(held: HeldReply) -> Json:
    return {"key": held.key, "lines": held.lines, "mixed": held.mixed, "epoch": held.epoch, "stale": held.stale}


def _load_held(data: Json) -> HeldReply:
    return HeldReply(data["key"], tuple(data["lines"]), data["mixed"], data["epoch"], data["stale"])


def _dump_standby(standby: Standby) -> Json:
    return {
        "member": _dump_member(standby.member),
        "offered": sorted(standby.offered),
        "until": _dump_time(standby.until),
        "passed": sorted(standby.passed),
    }


def _load_standby(data: Json) -> Standby:
    member = _load_member(data["member"])
    return Standby(member, frozenset(data["offered"]), _load_time(data["until"]), frozenset(data["passed"]))


def _dump_pace(pace: Pace) -> Json:
    return {
        "clock": pace.clock,
        "min": pace.min,
        "next": pace.next,
        "grace": pace.grace,
        "delay": pace.delay,
        "days": pace.days,
        "usual_grace": pace.usual_grace,
        "counts_misses": pace.counts_misses,
    }


def _load_pace(data: Json) -> Pace:
    return Pace(
        clock=data["clock"],
        min=data["min"],
        next=data["next"],
        grace=data["grace"],
        delay=data["delay"],
        days=data["days"],
        usual_grace=data["usual_grace"],
        counts_misses=data["counts_misses"],
    )


def _dump_settings(settings: Settings) -> Json:
    return {
        "zone": settings.zone,
        "paces": {name: _dump_pace(pace) for name, pace in settings.paces.items()},
        "nmr": settings.nmr,
        "dias": settings.dias,
        "concessions": settings.concessions,
        "colours": settings.colours,
        "partial": settings.partial,
        "master_reads_press": settings.master_reads_press,
        "observer_press": settings.observer_press,
        "gunboat": settings.gunboat,
        "reveal": settings.reveal,
        "quiet": settings.quiet,
        "listed": settings.listed,
        "archive": settings.archive,
        "archive_secret": settings.archive_secret,
        "key": settings.key,
        "auto_start": settings.auto_start,
        "auto_process": settings.auto_process,
        "max_absence": settings.max_absence,
        "comment": settings.comment,
        "practice": settings.practice,
        "start_date": _dump_time(settings.start_date),
        "dummies_fill": settings.dummies_fill,
        "last_year": settings.last_year,
        "scoring": settings.scoring.value,
    }


def _load_settings(data: Json) -> Settings:
    return Settings(
        zone=data["zone"],
        paces={name: _load_pace(pace) for name, pace in data["paces"].items()},
        nmr=data["nmr"],
        dias=data["dias"],
        concessions=data["concessions"],
        colours=data["colours"],
        partial=data["partial"],
        master_reads_press=data["master_reads_press"],
        observer_press=data.get("observer_press", True),
        gunboat=data["gunboat"],
        reveal=data["reveal"],
        quiet=data["quiet"],
        listed=data["listed"],
        archive=data["archive"],
        archive_secret=data.get("archive_secret", ""),
        key=data["key"],
        auto_start=data["auto_start"],
        auto_process=data["auto_process"],
        max_absence=data["max_absence"],
        comment=data["comment"],
        practice=data.get("practice", False),
        start_date=_load_time(data.get("start_date")),
        dummies_fill=data.get("dummies_fill", False),
        last_year=data.get("last_year"),
        scoring=Scoring(data.get("scoring", "squares")),
    )


def _dump_clock(clock: Clock) -> Json:
    return {
        "opened": clock.opened.isoformat(),
        "start": clock.start.isoformat(),
        "deadline": clock.deadline.isoformat(),
        "grace": clock.grace.isoformat(),
        "delay": clock.delay,
        "ready": _dump_time(clock.ready),
        "reminder": _dump_time(clock.reminder),
        "late_told": clock.late_told,
        "abandoned": clock.abandoned,
        "extended": clock.extended,
        "reprieved": clock.reprieved,
        "stalled": clock.stalled,
        "blocked_draw_told": clock.blocked_draw_told,
        "paused": _dump_time(clock.paused),
        "held": _dump_time(clock.held),
    }


def _load_clock(data: Json) -> Clock:
    return Clock(
        opened=datetime.fromisoformat(data["opened"]),
        start=datetime.fromisoformat(data["start"]),
        deadline=datetime.fromisoformat(data["deadline"]),
        grace=datetime.fromisoformat(data["grace"]),
        delay=data["delay"],
        ready=_load_time(data["ready"]),
        reminder=_load_time(data["reminder"]),
        late_told=data["late_told"],
        abandoned=data["abandoned"],
        extended=data.get("extended", False),
        reprieved=data.get("reprieved", False),
        stalled=data["stalled"],
        blocked_draw_told=data.get("blocked_draw_told", False),
        paused=_load_time(data["paused"]),
        held=_load_time(data.get("held")),
    )
