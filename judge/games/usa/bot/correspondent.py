"""The scripted player as a person would be: it knows the board, and learns the position from its mail alone."""

import re
from random import Random

from judge.core.play import Roles
from judge.games.usa import settings
from judge.games.usa.bot import simple
from judge.games.usa.parse.lexer import Vocabulary
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.options import Options
from judge.games.usa.rules.orders import Block, Slot
from judge.games.usa.rules.position import Hand, Position, Side, Stage, Unit
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import KINDS, Units, from_counts
from judge.games.usa.text.position_text import NAME_WIDTH
from judge.games.usa.text.prompts import CALL

_CALL = re.compile(rf"^{CALL}: (\w+) to (set up|move|regroup)(?: in round (\d+))?\.", re.MULTILINE)
_HOLDINGS = re.compile(r"^Held by (\w+):\n((?:  .*\n?)+)", re.MULTILINE)
_ROW = re.compile(rf"^  (\w.{{2}}) .{{1,{NAME_WIDTH}}}(.*(?:\n   .*)*)", re.MULTILINE)
_UNITS = re.compile(rf"(\d+)\s+({'|'.join(KINDS)})\b")


class MailPlayer:
    def __init__(self, vocabulary: Vocabulary, roles: Roles, random: Random) -> None:
        self._vocabulary = vocabulary
        self._board = vocabulary.board
        self._roles = roles
        self._random = random

    def __call__(self, subject: str, text: str) -> list[str]:
        """A block for each call for orders in a mail that also gives the position."""
        text = text.replace("\r\n", "\n")
        lines: list[str] = []
        for power, task, round in dict.fromkeys(_CALL.findall(text)) if _entry(text, "Options") else ():
            if power in self._roles:
                slot = Slot(power, int(round or 0), task == "regroup")
                turn = Turn(
                    self._board, read_options(self._vocabulary, text), read_position(self._board, text, slot), power
                )
                lines += Block(tuple(simple.choose_orders(turn, slot, self._random)), True).lines(slot)
        return lines


def _entry(text: str, label: str) -> str:
    """What follows a label, with the lines that it was wrapped onto."""
    found = re.search(rf"^{label}: (.*(?:\n  .*)*)", text, re.MULTILINE)
    return " ".join(found[1].split()).removesuffix(".") if found else ""


def _units(text: str) -> Units:
    return from_counts({kind: int(number) for number, kind in _UNITS.findall(text)})


def _number(text: str, noun: str) -> int:
    found = re.search(rf"(\d+) {noun}", text)
    return int(found[1]) if found else 0


def read_options(vocabulary: Vocabulary, text: str) -> Options:
    options = Options()
    for option in _entry(text, "Options").split(", "):
        if option != "none":
            options, _ = settings.apply(vocabulary, options, f"SET {option}")
    return options


def read_position(board: Board, text: str, slot: Slot) -> Position:
    """As much of the position as choosing a turn needs, from the words of `position_text`."""
    position = Position.empty(board)
    position.stage, position.round, position.mover = Stage.TURN, slot.round, slot.power
    for owner, rows in _HOLDINGS.findall(text):
        for padded, contents in _ROW.findall(rows):
            code = padded.strip()
            position.control[code] = owner
            for item in filter(str.strip, contents.split(";")):
                for kind in _units(item):
                    position.add(code, Unit(item.split()[0], kind))
            position.towers |= {code} if "tower" in contents else set()
            position.trucks |= {code} if "truck" in contents else set()
    for power in board.armies:
        if bank := _entry(text, f"{power} bank"):
            position.banks[power] = _number(bank, "PUs")
        elif pool := _entry(text, f"{power} pool"):
            position.pools[power] = _units(pool)
    hand = _entry(text, "USA in hand")
    cards = tuple(filter(None, _entry(text, "USA cards").split(", ")))
    position.hand = Hand(cards, _units(hand), "tower" in hand, _number(hand, "strike"))
    if won := re.search(r"^The (USA|invaders) ha(?:s|ve) won", text, re.MULTILINE):
        position.victor = Side(won[1])
    return position
