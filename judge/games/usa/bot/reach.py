"""Where a power's units could go if no stack were full. Room is left to the rules, when the moves are made."""

from judge.games.usa.rules.routes import Path
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT


class Reach:
    def __init__(self, turn: Turn) -> None:
        self.board = board = turn.board
        self.open = {code for code in board.territories if not (turn.is_closed(code) or turn.is_foreign(code))}
        self.clear = set(filter(turn.is_clear, self.open))
        self._blitzable = self.clear | {
            code for code in self.open if not (turn.foes(code) or board.territories[code].terrain.mountain)
        }
        self._borders = {
            code: [there for there in territory.borders if there in self.open]
            for code, territory in board.territories.items()
        }

    def paths(self, kind: str, origin: str) -> list[Path]:
        """The combat moves from a territory, staying put first. Only a blitz has more than one way to an end."""
        figures = self.board.kinds[kind]
        passable = self.open if kind in AIRCRAFT else self._blitzable if figures.blitz else self.clear
        paths: list[Path] = [(origin,)]
        seen = {origin}
        for path in paths:
            here = path[-1]
            if len(path) > figures.combat_move:
                break
            if len(path) > 1 and here not in passable:
                continue
            blitz = len(path) > 1 and here not in self.clear and kind not in AIRCRAFT
            for there in self._borders[here]:
                if blitz:
                    paths.append((*path, there))
                elif there not in seen and (len(path) > 1 or here in self.clear or there in self.clear):  # 5.5
                    seen.add(there)
                    paths.append((*path, there))
        return paths

    def distances(self, goal: str) -> dict[str, int]:
        """Borders to the goal, going round the land of fellow invaders."""
        distances = {goal: 0}
        queue = [goal]
        for here in queue:
            for there in self.board.territories[here].borders:
                if there not in distances:
                    distances[there] = distances[here] + 1
                    if there in self.open:
                        queue.append(there)
        return distances
