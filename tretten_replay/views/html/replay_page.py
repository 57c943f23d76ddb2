"""The replay as a page. Every position is worked out here: its script only draws them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tretten_replay.game.replay import HandReplay, Replay
from tretten_replay.views.html.pages import render
from tretten_replay.views.plain import safe
from tretten_replay.views.remarks import Remark
from tretten_replay.views.scene import Place, cards_left
from tretten_replay.views.story import Line, Story, flagged_stops, hand_facts, trick_stops
from tretten_replay.views.summaries import result_sentence

Remarks = Mapping[tuple[int, int], Sequence[Remark]]  # by hand and move


class Chapter(NamedTuple):
    """A hand in the move list."""

    hand: HandReplay
    facts: list[str]
    dealt: tuple[Place, ...]
    lines: list[Line]
    result: str


def replay_page(
    result: Replay,
    *,
    viewer: str | None = None,
    at: tuple[int, int] | None = None,
    hands: Sequence[HandReplay] | None = None,
    remarks: Remarks | None = None,
    template: str = "replay.html",
    **context: object,
) -> str:
    """The page of a game, or of some of its `hands`, which opens `at` a hand and a move.

    A `template` that extends `replay.html` adds content of its own, from `context`.
    """
    story = Story(result, viewer)
    shown = result.hands if hands is None else hands
    chapters = [_chapter(story, hand, remarks or {}) for hand in shown]
    data = {"at": at, "hands": [_positions(story, chapter) for chapter in chapters]}
    return render(template, story=story, chapters=chapters, replay_data=data, **context)


def _chapter(story: Story, hand: HandReplay, remarks: Remarks) -> Chapter:
    lines = [
        line._replace(remarks=(*line.remarks, *remarks.get((hand.hand, line.move), ())))
        if line.move
        else line
        for line in story.lines(hand)
    ]
    if on_deal := remarks.get((hand.hand, 0)):
        lines.insert(0, Line("remarks", remarks=tuple(on_deal)))
    result = f"{result_sentence(hand)} {cards_left(hand)}".rstrip()
    return Chapter(hand, hand_facts(hand), story.scene(hand, 0).places, lines, result)


def _positions(story: Story, chapter: Chapter) -> dict[str, object]:
    """A move changes one place, so each is given once and then by its number."""
    hand = chapter.hand
    places: dict[Place, int] = {}
    scenes = [
        {
            "places": [places.setdefault(place, len(places)) for place in scene.places],
            "turn": scene.turn,
            "table": scene.table and scene.table.cards,
            "caption": safe(scene.caption),
        }
        for scene in (story.scene(hand, move) for move in range(hand.moves + 1))
    ]
    return {
        "number": hand.hand,
        "players": [safe(name) for name in hand.players],
        "places": [place._asdict() for place in places],
        "scenes": scenes,
        "tricks": trick_stops(chapter.lines),
        "flagged": flagged_stops(chapter.lines),
    }
