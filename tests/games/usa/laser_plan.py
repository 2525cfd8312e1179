"""A yardstick for computer invaders: a USA that only lasers lone garrisons and walks militia in."""

from judge.games.usa.rules import movement, placing
from judge.games.usa.rules.orders import AutoPlace, AutoStrike, Move, Place, Strike


def orders(turn):
    chosen, walking = [], []

    def put(sites):
        """Place a new unit, a militia if there is one, in the first site that takes it."""
        for kind in placing.available(turn):
            for site in (site for site in sites if not placing.site_bar(turn, kind, site)):
                chosen.append(Place((kind,), site))
                placing.place(turn, chosen[-1])
                return kind, site
        return None

    def walk_in(city):
        doors = list(filter(turn.is_clear, turn.board.territories[city].borders))
        ready = (door for door in doors if movement.unmoved(turn, door).count("mil") > walking.count(("mil", door)))
        if walker := next((("mil", door) for door in ready), None) or put(doors):
            kind, door = walker
            walking.append(walker)
            chosen.append(Move((kind,), (door, city)))
        return walker

    lost = sorted(filter(turn.is_enemy_held, turn.board.cities), key=lambda city: len(turn.foes(city)))
    thin = [city for city in lost if len(turn.foes(city)) <= 1]
    entered = [city for city in thin if (not turn.foes(city) and put([city])) or walk_in(city)]
    for city in filter(turn.foes, entered):
        walk_in(city)  # a second, in case the strike misses
    for city in entered + lost:
        if not movement.strike_bar(turn, city):
            chosen.append(Strike((city,)))
            movement.aim(turn, chosen[-1])
    return [*chosen, AutoPlace(), AutoStrike()]
