"""The table and the pad's keys, as data."""

from contextlib import suppress
from random import Random

import pytest

from tretten_replay.analysis.bots import simulate_events
from tretten_replay.formats.sheet.decider import Accepted, decide
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.session import Session
from tretten_replay.formats.sheet.shorthand import read_line
from tretten_replay.formats.sheet.writing import event_lines
from tretten_replay.formats.vocabulary import LANGUAGES
from tretten_replay.game.cards import RANK_OF, RANKS
from tretten_replay.game.combinations import SHAPES
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import replay
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.message import Term
from tretten_replay.views.phone.table import table_view

PLAYERS = ("Ada", "Bo", "Cam", "Dag")
ADA, BO, CAM, DAG = range(4)


def after(script="", rules="tretten", players=PLAYERS, **headers):
    session = Session(Headers(rulebook(rules))._replace(players=players, **headers), live=True)
    for line in filter(None, script.split("; ")):
        session = session.take(read_line(line, session))
    return session


def pad_after(script="", rules="tretten", **more):
    return table_view(after(script, rules, **more), True).pad


def ranks(mask):
    return " ".join(rank for at, rank in enumerate(RANKS) if mask >> at & 1)


def shape(pad, name):
    return pad.readings[SHAPES.index(name)]


def usual(pad):
    return pad.readings[pad.reading]


def test_the_table_shows_the_turn_the_counts_and_the_last_moves():
    table = table_view(after("Ada: 3s 3h; Cam: 9 9"), True)
    assert (table.turn, table.caption) == (DAG, "Dag to beat Cam.")
    assert [card.rank for card in table.cards] == ["9", "9"]
    assert [seat.left for seat in table.seats] == ["11", "13", "11", "13"]
    assert [(move.position, move.spoken) for move in table.moves] == [
        ("1.1", "Ada: 3♠ 3♥"),
        ("1.3", "Cam: 9? 9?"),
    ]


def test_fouls_and_moves_taken_back_are_marked_and_keep_their_numbers():
    session = after("Ada: 3; 4; 5; 6; 7; 8; 9; 4; Stands; J; Ada takes back")
    moves = table_view(session, True).moves
    assert [(move.position, move.mark) for move in moves[-3:]] == [
        ("1.7", ""),
        ("1.8", "foul"),
        ("1.9", "taken_back"),
    ]
    assert len(moves) == 6


def test_an_answer_is_its_top_rank_by_the_player_on_turn():
    answer = usual(pad_after("Ada: 3; Ada: 8 9 10", "southern"))
    assert (answer.seat, answer.taps, answer.below, answer.copies) == (BO, 1, 2, 1)
    assert ranks(answer.open) == "10 J Q K A"


def test_pairs_that_need_not_follow_each_other_are_each_tapped():
    pad = pad_after("Ada: 3 3 9 9")
    assert (usual(pad).taps, usual(pad).below, shape(pad, "pairs").taps) == (2, 0, 0)
    assert shape(pad_after("Ada: 3", "southern"), "pairs").fills


def test_pairs_in_a_row_may_have_a_name_of_their_own():
    loose, in_a_row = (shape(pad_after(rules=each), "pairs") for each in ("tretten", "dem-la"))
    assert loose.label == in_a_row.label == "pairs"
    assert [isinstance(each.label, Term) for each in (loose, in_a_row)] == [False, True]


def test_a_shape_or_the_tables_own_player_means_a_new_lead():
    pad = pad_after("Ada: 3 3; Bo: 5 5")
    assert {shape(pad, name).seat for name in SHAPES} == {BO}
    assert [key.reading for key in pad.names] == [pad.reading, 0, pad.reading, pad.reading]


def test_a_lead_that_could_be_an_answer_comes_with_its_passes():
    pad = pad_after("Ada: 3 4 5 6 7 8 9 10 J Q K A; Ada: 4")
    assert shape(pad, "single").passes == {BO: ["Bo: pass", "Cam: pass", "Dag: pass"]}
    assert not pad.names[ADA].open


def test_where_all_passes_are_written_the_pad_writes_them():
    pad = pad_after("Ada: 3", all_passes=True)
    assert usual(pad).passes[DAG] == ["Bo: pass", "Cam: pass"]
    assert len(shape(pad, "pair").passes[ADA]) == 3


def test_a_chop_has_its_player_named():
    pad = pad_after("Ada: 3; Cam: 2", "southern")
    assert [name for name in SHAPES if shape(pad, name).seat is None] == ["quad", "pairs"]
    assert pad.names[BO].open  # four pairs may come after a pass
    assert not pad_after("Ada: 3; Cam: 9", "southern").names[BO].open


def test_after_a_gap_every_play_has_its_player_named():
    pad = pad_after("Ada: 3; ...; Cam: 9")
    assert {reading.seat for reading in pad.readings} == {None}


def test_keys_that_cannot_be_are_dimmed():
    assert ranks(usual(pad_after()).open) == "3"
    pad = pad_after("Ada: 3 3 3; Bo: K K K; Bo: 9 9")
    assert ranks(usual(pad).open) == "9 10 J Q A 2"
    assert ranks(shape(pad, "triple").open) == "4 5 6 7 8 10 J Q A 2"
    straight = shape(pad_after("Ada: 3; Ada: 8 8 8 8", "southern"), "straight")
    assert ranks(straight.then[RANK_OF["5?"]]) == "3 7"
    assert not shape(pad_after("Ada: 3 4 5 6 7 8 9 10 J Q"), "quad").open


@pytest.mark.parametrize(
    ("script", "tie", "suits"),
    [
        ("Ada: 3; 9", "9", "HCD"),
        ("Ada: 3; 9c", "9", "D"),
        ("Ada: 3; 9s", None, ""),  # any other 9 beats it
        ("Ada: 3; 9d", None, ""),  # none does
        ("Ada: 3 3 3", None, ""),
    ],
)
def test_a_suit_is_asked_for_only_where_it_decides(script, tie, suits):
    pad = pad_after(script)
    answer = usual(pad)
    assert answer.tie == (tie and RANKS.index(tie))
    assert "".join(k.suit for at, k in enumerate(pad.suits) if answer.open_suits >> at & 1) == suits


def test_a_hand_that_is_over_gives_way_to_the_next():
    script = "Bo: 3 4 5 6 7 8 9 10 J Q K A; Bo: 2; +Eli"
    table = table_view(after(script, "dem-la"), True)
    assert (table.hand, table.caption, len(table.seats), table.cards) == (2, "Bo to open.", 5, [])
    assert table.moves[-1].position == "1.5"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_keys_texts_make_a_line_in_any_language_and_for_any_name(lang):
    names = ("K", "Rules", 'a: "b" # <i>', "undo")
    session = after(players=names, lang=lang)
    pad = table_view(session, True).pad
    suits = [("?", pad.no_suit), *((key.suit, key.text) for key in pad.suits)]
    for name, key in zip(names, pad.names, strict=True):
        for rank in pad.ranks:
            for suit, text in suits:
                line = read_line(f"{key.line} {rank}{pad.no_suit} {rank}{text}", session)
                assert (line.player, line.cards) == (name, (rank + "?", rank + suit))
    kinds = {name: read_line(line, session).kind for name, line in pad.lines.items()}
    assert kinds == {"undo": "undo", "gap": "gap", "misdeal": "misdeal"}


def simulated(rules, players):
    (events,) = simulate_events(1, 2, players, rulebook(rules), 12)
    return replay(Game(events)).hands


@pytest.mark.parametrize("players", [2, 3, 4, 8])
@pytest.mark.parametrize("rules", ["tretten", "mien-nam"])
def test_no_key_of_a_lawful_play_is_dimmed(rules, players):
    hands = simulated(rules, players)
    session = after("", rules, hands[0].players, all_passes=True)
    for step in (step for hand in hands for step in hand.move_steps):
        pad, event = table_view(session, True).pad, step.event
        if event.type == "play":
            play = session.headers.rules.read(event.cards)
            is_answer = step.before.table and not step.chopped
            reading = usual(pad) if is_answer else shape(pad, play.shape)
            assert pad.names[event.seat].open
            assert reading.open >> play.rank & 1
            assert not reading.then or reading.then[RANK_OF[play.cards[0]]] >> play.rank & 1
        decision = decide(session, *event_lines(event, hands[0].players))
        assert isinstance(decision, Accepted)
        session = decision.after


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_watchers_table_is_the_same_whatever_is_known_of_the_unplayed_cards(players):
    hand = simulated("tretten", players)[0]
    dealt = "; ".join(event_lines(hand.record.deal, hand.players))
    blind, knowing = (after(script, players=hand.players) for script in ("Hand", dealt))
    assert table_view(knowing, True).turn is not None
    plays = [step.event for step in hand.move_steps if step.event.type == "play"]
    lines = [f"{hand.players[e.seat]}: {' '.join(c[:-1] for c in e.cards)}" for e in plays[:6]]
    # The last is a play that only the deal shows to be impossible.
    lacks = next(r for r in RANKS[::-1] if r + "S" not in hand.dealt.terms.dealt[plays[5].seat])
    for line in (*lines, f"{hand.players[plays[5].seat]}: {lacks}S"):
        assert table_view(knowing, False) == table_view(blind, False)
        dims = ([r.open for r in table_view(s, True).pad.readings] for s in (knowing, blind))
        assert next(dims) == next(dims)
        blind, knowing = (each.take(read_line(line, each)) for each in (blind, knowing))
    assert table_view(knowing, True).moves[-1].mark == "foul"
    assert table_view(knowing, False) == table_view(blind, False)
    assert table_view(knowing, False).pad is None


@pytest.mark.parametrize("seed", [*range(10), 128])
def test_whatever_stands_at_a_careless_table_the_last_moves_are_the_replays(seed):
    random = Random(seed)
    rules = random.choice(rulebook(random.choice(["tretten", "mien-nam"])).variants).rules
    players = PLAYERS[: random.randint(2, 4)]
    session = after("", rules, players)
    odd = ["{}: pass", "{} takes back", "Frozen: {}", "{} shows: 3s", "...", "undo", "Winner: {}"]
    for _ in range(40):
        cards = random.choices(RANKS, k=random.choice([1, 1, 1, 3])) * random.choice([1, 1, 2, 4])
        line = random.choice(odd) if random.random() < 0.3 else "{}: " + " ".join(cards)
        with suppress(TrettenError):
            session = session.take(read_line(line.format(random.choice(players)), session))
        assert table_view(session, False).pad is None
        if session.hand and session.hand.latest:
            steps = [step for step in session.hand.replayed().move_steps if not step.implied]
            positions = [f"{session.hand.number}.{step.move}" for step in steps[-6:]]
            assert [move.position for move in table_view(session, True).moves] == positions


def test_cards_shown_do_not_reach_a_watcher():
    shown = after("Cam shows: 3s 2d; Ada: 3")
    assert table_view(shown, True).moves[0].mark == "foul"
    assert table_view(shown, False) == table_view(after("Ada: 3"), False)
