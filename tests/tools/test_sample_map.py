from judge.games.diplomacy.boards.finding import open_variant
from tools.sample_map import busiest


def test_busiest_scene_is_a_later_movement_with_more_orders_than_the_opening():
    scene = busiest(open_variant("standard"), phases=8)
    assert len(scene["orders"]) > 22
    assert "1901" not in scene["title"]
