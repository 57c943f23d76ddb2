"""The replay as a page. Every position is worked out here: its script only draws them."""

from collections import defaultdict
from collections.abc import Sequence

from tretten_replay.app.scoring import evening_of
from tretten_replay.game.cards import Cards
from tretten_replay.game.record.replay import HandReplay, Replay
from tretten_replay.text.message import Message
from tretten_replay.text.safe import safe
from tretten_replay.text.translation import said_throughout
from tretten_replay.views.html.pages import render
from tretten_replay.views.scene import SeatView
from tretten_replay.views.scorecards import scorecard
from tretten_replay.views.story import (
    HandStory,
    Remarks,
    Story,
    StoryLine,
    flagged_stops,
    trick_stops,
)

_NARROW_NAME, _MENU_NAME, WIDE_NAME = 7, 12, 20
# All that the script says of its own. It fills in the braces.
_SCRIPT_WORDS = {
    # Translators: beside the name of whoever is on turn. About 9 letters fit on a phone.
    "toPlay": Message("to play"),
    # Translators: under a position such as 1.7, the number of moves in that hand: "of 51".
    "ofMoves": Message("of {moves}"),
    "notInHand": Message("There is no {position}: hand {hand} runs from {first} to {last}."),
    "notOnPage": Message("There is no {position}: this page runs from {first} to {last}."),
    "cards": {
        "S": Message("{rank} of spades"),
        "H": Message("{rank} of hearts"),
        "C": Message("{rank} of clubs"),
        "D": Message("{rank} of diamonds"),
        "?": Message("{rank}, suit unknown"),
    },
}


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
    story = Story(result, viewer, remarks)
    shown = result.hands if hands is None else hands
    told = [story.of_hand(hand) for hand in shown]
    words = said_throughout(_SCRIPT_WORDS)
    data = {"at": at, "words": words, "hands": [_positions(story, each) for each in told]}
    people = result.game.people
    if hands is None and len(told) > 1 and story.shows_score:
        card = scorecard(evening_of(result, result.rules.scheme))
        context |= {"card": card, "links": {str(hand.hand): f"{hand.hand}.0" for hand in shown}}
    return render(
        template,
        story=story,
        hand_stories=told,
        narrow_name=_NARROW_NAME,
        replay_data=data,
        viewers=zip(people, story.names(people, _MENU_NAME), strict=True),
        **{"alarms": [story.seal_warning] if story.seal_warning else [], **context},
    )


def _positions(story: Story, told: HandStory) -> dict[str, object]:
    """A move changes few seats, so each view of one is given once and then by its number."""
    hand, winning = told.hand, _winning_plays(told.lines)
    seats: dict[SeatView, int] = {}
    scenes = []
    for move in range(hand.moves + 1):
        scene = story.scene(hand, move)
        scenes.append(
            {
                "seats": [seats.setdefault(seat, len(seats)) for seat in scene.seats],
                "turn": scene.turn,
                "table": scene.table.cards if scene.table else winning.get(move, ()),
                "toBeat": scene.table is not None,
                "caption": safe(story.shortened(scene.caption, WIDE_NAME)),
            }
        )
    cut = (story.names(hand.players, width) for width in (WIDE_NAME, _NARROW_NAME))
    names = zip(hand.players, *cut, strict=True)
    return {
        "number": hand.hand,
        "players": [
            {"name": safe(name), "wide": wide, "narrow": narrow} for name, wide, narrow in names
        ],
        "seats": [said_throughout(seat._asdict()) for seat in seats],
        "scenes": scenes,
        "tricks": trick_stops(told.lines),
        "flagged": flagged_stops(told.lines),
        "mistakes": [
            line.position for line in told.lines if any(r.kind == "advice" for r in line.remarks)
        ],
        "verdicts": _verdicts(story, told),
    }


def _verdicts(story: Story, told: HandStory) -> dict[int, list[dict[str, object]]]:
    """By position: what the table says, whose seat it marks, and whether the cards lying there."""
    verdicts = defaultdict(list)
    for line in told.lines:
        for remark in line.remarks:
            if remark.verdict:
                verdict: dict[str, object] = {
                    "kind": remark.kind,
                    "mark": remark.mark,
                    "text": safe(story.shortened(remark.verdict, WIDE_NAME)),
                    "seat": line.seat,
                    "onCards": bool(line.move and told.hand.step_at(line.move).stood),
                }
                verdicts[line.position].append(verdict)
    return verdicts


def _winning_plays(lines: Sequence[StoryLine]) -> dict[int, Cards]:
    """At each position where a trick is won, the cards that won it."""
    winning: dict[int, Cards] = {}
    latest: Cards = ()
    for line in lines:
        if line.kind in ("play", "gap") and not line.taken_back:
            latest = line.cards
        elif line.kind == "won":
            winning[line.position] = latest
    return winning
