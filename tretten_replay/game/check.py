"""Does this beat that, and why? One play against one table, in a player's words."""

from dataclasses import dataclass

from tretten_replay.game.cards import RANK_OF, SUIT_NAMES, Cards, spell
from tretten_replay.game.combinations import Combination, shape_of
from tretten_replay.game.errors import NotationError
from tretten_replay.game.inference.knowledge import Knowledge
from tretten_replay.game.inference.turns import weigh_cards
from tretten_replay.game.play.state import Phase, State, Terms
from tretten_replay.game.rules.deck import plain_deck
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.scoring.prices import THING_NAMES
from tretten_replay.game.verdicts import Code, Verdict
from tretten_replay.text.message import Message
from tretten_replay.text.words import in_words

_TABLE_SEAT, _PLAY_SEAT = 0, 1


@dataclass(frozen=True)
class Check:
    """The answer. `legal` is None when it turns on a missing suit."""

    legal: bool | None
    code: Code | None
    message: str
    cards: Cards
    table: Cards


def check_cards(cards: Cards, on: Cards, rules: Rulebook) -> Check:
    """Judge with one deck, unless the cards need two."""
    if not cards:
        raise NotationError(Message("name the cards to play, such as 7S 7D"))
    play, table = rules.read(cards), rules.read(on) if on else None
    for decks in (1, 2):
        verdict = _judge(play, table, rules, decks)
        if verdict.code != "card_played_twice":
            break
    if table and table.shape is None and not verdict.card:
        # In a game anything may follow such a foul, so that play can go on. That beats nothing.
        verdict = Verdict("not_a_combination")
    legal = None if verdict.is_undecided else verdict.code is None
    code = verdict.code if verdict.is_finding else None
    message = _answer(verdict, play, table, rules)
    if legal is not False and play.is_twos and not rules.finish_on_two:
        message = Message("{answer}, but nobody may go out on 2s", answer=message)
    return Check(legal, code, message, play.cards, table.cards if table else ())


def _judge(play: Combination, table: Combination | None, rules: Rulebook, decks: int) -> Verdict:
    hand_size = play.size + (table.size if table else 0)
    deck = plain_deck(rules.suit_order, 2, decks, hand_size)
    hidden = Knowledge.hidden(deck)
    before = hidden.play(_TABLE_SEAT, table) if table else hidden
    if isinstance(before, Verdict):
        return before
    after = before.play(_PLAY_SEAT, play)
    if isinstance(after, Verdict):
        return after
    terms = Terms(rules, deck, implied_passes=False, dealt=())
    left = (hand_size + 1,) * deck.seats  # nobody is going out
    state = State(terms, before, left, 0, phase=Phase.PLAYING, table=table, owner=_TABLE_SEAT)
    return weigh_cards(state, _PLAY_SEAT, play, after)


def _answer(verdict: Verdict, play: Combination, table: Combination | None, rules: Rulebook) -> str:
    if verdict.card:
        return Message("even two decks do not have that many of {card}", card=spell(verdict.card))
    if play.shape is None:
        answer, why = Message("{play} is not a combination: {why}"), why_no_shape(play.cards, rules)
    elif table is None:
        return Message(
            "{play} is {shape}, and may be led", play=spell(*play.cards), shape=shape_name(play)
        )
    elif table.shape is None:
        answer = Message(
            "{table} on the table is not a combination, so there is nothing to beat: {why}"
        )
        why = why_no_shape(table.cards, rules)
    elif verdict.is_undecided:
        answer, why = Message("whether {play} beats {table} turns on a missing suit"), ""
    elif verdict.code == "wrong_pattern":
        answer, why = (
            Message("{play} does not answer {table}: {why}"),
            why_wrong_pattern(play, table),
        )
    elif verdict.code == "too_low":
        answer, why = Message("{play} does not beat {table}: {why}"), why_too_low(play, table)
    else:
        answer, why = Message("{play} beats {table}: {why}"), why_it_beats(play, table)
    return answer.fill(play=spell(*play.cards), table=spell(*table.cards) if table else "", why=why)


_SHAPE_NAMES = {
    "single": Message("a single"),
    "pair": Message("a pair"),
    "triple": Message("a triple"),
    "quad": Message("a quad"),
    None: Message("no combination"),
}


def shape_name(play: Combination) -> str:
    """`a pair`, `a straight of five`, `three pairs`."""
    if play.shape == "straight":
        return Message("a straight of {number}", number=in_words(play.size))
    if play.shape == "pairs":
        ranks = {RANK_OF[card] for card in play.cards}
        in_a_row = max(ranks) - min(ranks) + 1 == len(ranks) == play.size // 2
        if in_a_row and (run := THING_NAMES.get(f"pairs{len(ranks)}")):
            return run  # a language may have a word for pairs in a row
        return Message("{number} pairs", number=in_words(play.size // 2))
    return _SHAPE_NAMES[play.shape]


def why_no_shape(cards: Cards, rules: Rulebook) -> str:
    ranks = sorted(RANK_OF[card] for card in cards)
    if shape_of(ranks, True, rules.pair_sets):
        return Message("under these rules a run cannot have 2s")
    if shape_of(ranks, True, "any"):
        if rules.pair_sets == "none":
            return Message("under these rules pairs are played one at a time")
        return Message(
            "under these rules several pairs must be three or more, of consecutive ranks"
        )
    if len(set(ranks)) == 1:
        return Message("at most four cards of a rank go together")
    if len(ranks) == 2:
        return Message("two cards must be of one rank")
    if len(set(ranks)) < len(ranks):
        return Message(
            "the cards are neither all of one rank, nor a straight, nor pairs of different ranks"
        )
    if {"2", "3"} <= {card[:-1] for card in cards}:
        return Message("a straight never wraps from 2 to 3")
    return Message("a straight has no gaps")


def why_wrong_pattern(play: Combination, table: Combination) -> str:
    shapes = {"table": shape_name(table), "play": shape_name(play)}
    if play.chops:
        return Message("it takes {table}, not {play}, which does not chop that", **shapes)
    return Message("it takes {table}, not {play}", **shapes)


def why_too_low(play: Combination, table: Combination) -> str:
    if play.rank != table.rank:
        return _by_top_card(Message("{rank} ranks below {other_rank}"), play, table)
    if play.top_suit is None or table.top_suit is None:
        return Message("however the missing suits lie, it is not higher")
    if play.top_suit == table.top_suit:
        return _by_top_card(Message("an equal card does not beat"), play, table)
    return _by_top_card(Message("{suit} rank below {other_suit}"), play, table)


def why_it_beats(play: Combination, table: Combination) -> str:
    if table.shape is None:
        return Message("any combination may answer cards that form none")
    if (play.shape, play.size) != (table.shape, table.size):
        return Message("it is a chop, with {shape}", shape=shape_name(play))
    if play.rank != table.rank:
        return _by_top_card(Message("{rank} ranks above {other_rank}"), play, table)
    if play.top_suit is None or table.top_suit is None:
        return Message("however the missing suits lie, it is higher")
    return _by_top_card(Message("{suit} rank above {other_suit}"), play, table)


def _by_top_card(comparison: Message, play: Combination, table: Combination) -> str:
    own, other = play.cards[-1], table.cards[-1]
    reason = comparison.fill(
        rank=own[:-1],
        other_rank=other[:-1],
        suit=SUIT_NAMES.get(own[-1]),
        other_suit=SUIT_NAMES.get(other[-1]),
    )
    if play.size > 1:
        return Message("only the top card counts, and {reason}", reason=reason)
    return reason
