"""Facts about the cards: why a move did worse than the best one, and what the best one has."""

from collections.abc import Sequence

from tretten_replay.analysis.review.player_view import PlayerView
from tretten_replay.analysis.review.results import Goal, Habit
from tretten_replay.game.amounts import Points, rounded
from tretten_replay.game.cards import (
    RANK_OF,
    RANKS,
    Card,
    Cards,
    by_rank,
    has_suit,
    spell,
    suitless,
    without,
)
from tretten_replay.game.check import shape_name
from tretten_replay.game.combinations import Combination
from tretten_replay.game.legal_moves import combinations_in, ranks_of, still_in_trick
from tretten_replay.game.play.turns import is_stuck
from tretten_replay.game.rules.deck import deck_for, unseen_cards
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.scoring.chops import prey_of
from tretten_replay.game.scoring.prices import (
    THING_NAMES,
    Thing,
    price_of,
    things_in,
    turns_on_colour,
    twos_in,
)
from tretten_replay.text.message import Message, Plural
from tretten_replay.text.words import count_cards, in_words, listed

Reason = tuple[Habit, str]

_NEARLY_OUT = 3  # cards
_END_IN_SIGHT = 6  # cards, of the opponent who has fewest
_HIGH = RANKS.index("K")
_KEEPS_LOOSE = Message("keeps {card}, which goes with no other card")
_SOME_CARD = {
    "8": Message("an 8"),
    "J": Message("a jack"),
    "Q": Message("a queen"),
    "K": Message("a king"),
    "A": Message("an ace"),
}
_COURT_CARDS = {
    "J": Message("jacks"),
    "Q": Message("queens"),
    "K": Message("kings"),
    "A": Message("aces"),
}


def card_list(cards: Cards) -> str:
    """In a sentence, the `?` of a missing suit would read as a question."""
    return " ".join(spell(card) if has_suit(card) else card[:-1] for card in cards)


def cards_in_words(cards: Cards) -> str:
    """`5♠`, `5 6 7`, `a king`."""
    if len(cards) != 1 or has_suit(cards[0]):
        return card_list(cards)
    rank = cards[0][:-1]
    return _SOME_CARD.get(rank) or Message("a {rank}", rank=rank)


def _named(*cards: Card) -> str:
    """As `cards_in_words`, but `the 5♠`."""
    is_known = len(cards) == 1 and has_suit(cards[0])
    return Message("the {card}", card=spell(*cards)) if is_known else cards_in_words(cards)


def _count_points(points: Points) -> str:
    if isinstance(shown := rounded(points), int):
        return Plural("{count:,} point", "{count:,} points", shown)
    return Message("{points:,} points", points=shown)


class Reasons:
    """Each is a clause with the move for its subject, and true of all that the player can see."""

    def __init__(self, view: PlayerView, rules: Rulebook, names: Sequence[str], goal: Goal) -> None:
        self._view, self._rules, self._names, self._goal = view, rules, names, goal
        self._held, self._deck = view.held, deck_for(rules, len(view.left))
        self._table = rules.read(view.table) if view.table else None
        self._prices = rules.scheme.prices if goal == "points" else {}
        present = [s for s in range(len(view.left)) if s != view.seat and not view.absent >> s & 1]
        around = still_in_trick(rules, len(view.left), view.seat, view.passed)
        self._answerers = [seat for seat in around if seat in present]
        self._counts = [view.left[seat] for seat in present]
        self._end_in_sight = bool(view.order) or min(self._counts, default=0) <= _END_IN_SIGHT

    def against(self, played: Cards, best: Cards) -> Reason:
        """The first that tells the two apart, from the most telling down."""
        if len(best) == len(self._held):
            return "misses_going_out", Message("misses going out at once")
        if self._leaves_stuck(played) and not self._leaves_stuck(best):
            words = Message("leaves you with only 2s, which you may not go out on")
            return "answers_needlessly" if self._table else "wrong_lead", words
        if reason := self._at_stake(played, best):
            return reason
        if self._sets_up_going_out(best) and not self._sets_up_going_out(played):
            words = Message("misses a way out: nothing beats {best}, and {rest} can then be led")
            return "misses_going_out", words.fill(
                best=_named(*best), rest=_named(*self._rest(best))
            )
        if not played:
            return self._for_passing(best)
        return (
            self._threat(played, best)
            or self._broken(played, best)
            or (self._for_answer if self._table else self._for_lead)(played, best)
        )

    def merit(self, best: Cards, others: Sequence[Cards]) -> str:
        """What speaks for a move. `others` are the next best, in order."""
        if not best:
            return self._merit_of_passing(others)
        play, rest = self._rules.read(best), self._rest(best)
        if not rest:
            return Message("goes out")
        if self._chops(best):
            if price := self._chop_price(best):
                words = Message("chops {table}, which is worth {points}")
                return words.fill(table=_named(*self._view.table), points=price)
            return Message("chops {table}", table=_named(*self._view.table))
        if self._sets_up_going_out(best):
            return Message("cannot be beaten, and then you go out with {rest}", rest=_named(*rest))
        if self._may_freeze and self._table:
            return Message("gets you into the hand, so that you cannot be frozen")
        if self._end_in_sight and (shed := self._dearer(best, ())):
            words = Message("gets rid of {things}, which would cost {points} if you were caught")
            return words.fill(**shed)
        answers = self._answers_to(play)
        if not answers:
            return Message("cannot be beaten, so you lead next")
        if all((each.shape, each.size) != (play.shape, play.size) for each in answers):
            return Message("can be beaten only by a chop")
        if self._leaves_one_play(best):
            return Message("leaves one play to go out with: {cards}", cards=cards_in_words(rest))
        return self._merit_of_playing(best, others)

    def _merit_of_passing(self, others: Sequence[Cards]) -> str:
        if not others:
            if self._table and combinations_in(self._held, self._rules, self._table):
                return Message("is all that you are sure to be allowed")
            return Message("is all that you can do")
        if all(self._broken(each, ()) for each in others):
            return Message("keeps your combinations whole")
        return Message("saves {cards} for later", cards=_named(*others[0]))

    def _merit_of_playing(self, best: Cards, others: Sequence[Cards]) -> str:
        view = self._view
        nearest = min(self._answerers, key=view.left.__getitem__, default=None)
        if nearest is not None and (left := view.left[nearest]) <= _NEARLY_OUT:
            facts = {"name": self._names[nearest], "cards": count_cards(left)}
            if len(best) > left:
                return Message("is too many cards for {name}, who has {cards} left").fill(**facts)
            if any(self._threat(each, best) for each in others if each):
                return Message("makes it harder for {name}, who has {cards} left").fill(**facts)
        if len(best) > 1:
            return Message("gets rid of {number} cards", number=in_words(len(best)))
        if self._is_loose(best[0]):
            return Message("gets rid of a card that goes with no other")
        if self._table:
            return Message("fights for the lead")
        if best[0] == self._held[0]:
            return Message("gets rid of your lowest card")
        return Message("makes the others answer a single")

    def _leaves_stuck(self, move: Cards) -> bool:
        rest = self._rest(move)
        return bool(rest) and is_stuck(self._rules, rest)

    def _leaves_one_play(self, move: Cards) -> bool:
        rest = self._rest(move)
        return bool(rest and self._rules.read(rest).shape) and not is_stuck(self._rules, rest)

    def _sets_up_going_out(self, move: Cards) -> bool:
        """Nobody can answer it, and the rest of the hand is one play."""
        if not (move and self._leaves_one_play(move)):
            return False
        return not self._answers_to(self._rules.read(move))

    def _is_loose(self, card: Card) -> bool:
        plays = combinations_in(self._held, self._rules)
        return not any(card in each.cards for each in plays if each.size > 1)

    def _chops(self, move: Cards) -> bool:
        if not (move and self._table):
            return False
        play = self._rules.read(move)
        return bool(play.chops & self._table.names or prey_of(play, self._table, self._rules))

    def _answers_to(self, play: Combination) -> list[Combination]:
        """The plays, without their suits, with which someone may yet beat this one."""
        view, rules = self._view, self._rules
        seen = view.held + view.table + view.gone
        deck = unseen_cards(rules, self._deck, ())
        ranks = without(map(suitless, deck), map(suitless, seen))
        above = (card for card in without(deck, seen) if RANK_OF[card] == play.rank)
        tops_rank = play.top_suit is not None and all(
            rules.place[card] <= rules.place[play.cards[-1]] for card in above
        )
        most = max((view.left[seat] for seat in self._answerers), default=0)
        return [
            each
            for each in combinations_in(ranks, rules, play)
            if each.size <= (max(self._counts, default=0) if each.any_time else most)
            and not (tops_rank and (each.shape, each.rank) == (play.shape, play.rank))
        ]

    @property
    def _may_freeze(self) -> bool:
        """Whether the player has yet to play, with the end near, and it matters to the goal."""
        rules, goal = self._rules, self._goal
        matters = (rules.frozen_are_out and goal != "first") or self._frozen_price
        yet_to_play = len(self._held) == self._deck.hand_size and not self._view.order
        return bool(matters) and yet_to_play and self._end_in_sight

    @property
    def _frozen_price(self) -> Points:
        return self._rules.scheme.frozen if self._goal == "points" else 0

    def _price(self, things: Sequence[Thing]) -> str | None:
        if not (price := price_of(things, self._prices)):
            return None
        if turns_on_colour(things, self._prices):
            return Message("at least {points}", points=_count_points(price))
        return _count_points(price)

    def _chop_price(self, move: Cards) -> str | None:
        """Only of 2s: any other table may end a chain of chops, which costs more."""
        if not (self._table and self._table.is_twos):
            return None
        return self._price(prey_of(self._rules.read(move), self._table, self._rules))

    def _dearer(self, kept: Cards, instead: Cards) -> dict[str, str] | None:
        """The `things` that make the one hand dearer to be caught with, and their `points`."""
        prices = self._prices
        more, fewer = things_in(kept, prices), things_in(instead, prices)
        if not self._rules.scheme.leftovers_to or price_of(more, prices) <= price_of(fewer, prices):
            return None
        twos = [card for card in without(kept, instead) if price_of(twos_in([card]), prices)]
        bundles = list(more[len(twos_in(kept)) :])
        bundles = [each for each in bundles if bundles.count(each) > fewer.count(each)]
        names = [*([_named(*twos)] if twos else []), *(THING_NAMES[each] for each in bundles)]
        price = self._price([*twos_in(twos), *bundles])
        return {"things": listed(names), "points": price} if price else None

    def _at_stake(self, played: Cards, best: Cards) -> Reason | None:
        """What the table plays for, beyond going out."""
        if self._chops(best) and not self._chops(played):
            words = Message("misses the chance to chop {table}")
            if price := self._chop_price(best):
                words = Message("misses the chance to chop {table}, which is worth {points}")
            return "misses_chop", words.fill(table=_named(*self._view.table), points=price)
        if not played and self._may_freeze:
            if not self._frozen_price:
                return "risks_freezing", Message("risks being frozen: you have played no card")
            words = Message("risks being frozen, which would cost at least {points}")
            return "risks_freezing", words.fill(points=_count_points(self._frozen_price))
        after, better = map(self._rest, (played, best))
        if self._end_in_sight and (kept := self._dearer(after, better)):
            words = Message("risks being caught with {things}, which would cost {points}")
            return "risks_leftovers", words.fill(**kept)
        return None

    def _for_passing(self, best: Cards) -> Reason:
        view = self._view
        left = view.left[view.owner]
        if self._table and 0 < left <= _NEARLY_OUT:
            words = Message("does nothing to stop {name}, who has {cards} left")
            name = self._names[view.owner]
            return "ignores_threat", words.fill(name=name, cards=count_cards(left))
        is_high = RANK_OF[best[-1]] >= _HIGH
        if len(best) > 1 and not is_high:
            words = Message("misses the chance to get rid of {number} cards")
            words = words.fill(number=in_words(len(best)))
        elif is_high or not self._is_loose(best[0]):
            words = Message("gives up the fight for the lead")
        else:
            words = _KEEPS_LOOSE.fill(card=_named(*best))
        return "passes_too_readily", words

    def _is_lower(self, one: Cards, other: Cards) -> bool:
        """By their top cards, whatever any missing suit is."""
        low, high = self._rules.read(one), self._rules.read(other)
        if low.rank != high.rank or low.top_suit is None or high.top_suit is None:
            return low.rank < high.rank
        return low.top_suit < high.top_suit

    def _threat(self, played: Cards, best: Cards) -> Reason | None:
        """An opponent has just as many cards as the play, and the best move makes it harder."""
        size = len(played)
        close = next((seat for seat in self._answerers if self._view.left[seat] == size), None)
        if close is None or size > _NEARLY_OUT or not best:
            return None
        if len(best) != size and not self._table:
            words = Message("leads {shape} when {name} has {cards} left")
        elif len(best) == size and self._is_lower(played, best):
            words = Message("plays lower than it could when {name} has {cards} left")
        else:
            return None
        shape, name = shape_name(self._rules.read(played)), self._names[close]
        return "ignores_threat", words.fill(shape=shape, name=name, cards=count_cards(size))

    def _straights(self, cards: Cards) -> list[set[int]]:
        """The ranks of each straight that is no part of a longer one."""
        plays = combinations_in(tuple(map(suitless, cards)), self._rules)
        runs = [set(ranks_of(play.cards)) for play in plays if play.shape == "straight"]
        return sorted((run for run in runs if not any(run < other for other in runs)), key=min)

    def _broken(self, played: Cards, best: Cards) -> Reason | None:
        """The play spoils a combination that the best move keeps, or plays whole."""
        held, rest = self._held, self._rest(played)
        after, better = by_rank(rest), by_rank(self._rest(best))
        straights = self._straights(held)
        for run in straights:
            kept = run <= set(better) or run == set(ranks_of(best))
            if kept and not run <= set(after) and self._rules.read(played).shape != "straight":
                if any(each <= run for each in self._straights(rest)):
                    words = Message("cuts short your straight from {low} to {high}")
                elif len(straights) == 1:
                    words = Message("breaks up your only straight")
                else:
                    words = Message("breaks up your straight from {low} to {high}")
                return "breaks_combination", words.fill(low=RANKS[min(run)], high=RANKS[max(run)])
        for rank, cards in by_rank(held).items():
            kept = len(cards) in (len(better.get(rank, ())), ranks_of(best).count(rank))
            if kept and 0 < len(after.get(rank, ())) < len(cards):
                if len(cards) == 2:
                    words = Message("breaks up your pair of {ranks}")
                else:
                    words = Message("breaks up your {number} {ranks}")
                ranks = _COURT_CARDS.get(RANKS[rank]) or Message("{rank}s", rank=RANKS[rank])
                return "breaks_combination", words.fill(number=in_words(len(cards)), ranks=ranks)
        return None

    def _spends(self, played: Cards) -> Reason:
        play = self._rules.read(played)
        words = Message("spends {cards}, which could win the lead later")
        price = self._price(twos_in(played)) if play.is_twos else None
        if price and any(prey_of(each, play, self._rules) for each in self._answers_to(play)):
            words = Message("spends {cards}, and risks a chop that would cost {points}")
        elif len(played) == 1 and all(self._is_lower((c,), played) for c in self._rest(played)):
            words = Message("spends your highest card, {cards}")
        return "spends_high_cards", words.fill(cards=_named(*played), points=price)

    def _rest(self, move: Cards) -> Cards:
        return without(self._held, move)

    def _for_answer(self, played: Cards, best: Cards) -> Reason:
        if self._chops(played) and not self._chops(best):
            return "spends_high_cards", Message("uses up a chop")
        if best:
            return self._for_height(played, best)
        if self._rules.read(played).rank >= _HIGH:
            return self._spends(played)
        return "answers_needlessly", Message("plays cards that are worth more later")

    def _for_height(self, played: Cards, best: Cards) -> Reason:
        """Two plays of one shape, or two chops."""
        habit: Habit = "spends_high_cards" if self._table else "wrong_lead"
        if len(played) == len(best):
            if self._is_lower(played, best):
                words = Message("is easier to beat than {cards}", cards=_named(*best))
                return "plays_too_low", words
            if self._is_lower(best, played):
                if ranks_of(played) == ranks_of(best):
                    return "spends_high_cards", Message("gives up a higher suit than it has to")
                if RANK_OF[played[-1]] >= _HIGH:
                    return self._spends(played)
                words = Message("keeps {cards}, which will be harder to get rid of")
                return habit, words.fill(cards=_named(*without(best, played)))
        if kept := without(best, played):
            return habit, Message("holds on to {cards}", cards=_named(*kept))
        return habit, Message("spends {cards}", cards=_named(*without(played, best)))

    def _for_lead(self, played: Cards, best: Cards) -> Reason:
        if not best:  # a hand of 2s that may not go out need not lead
            return self._spends(played)
        play, better = self._rules.read(played), self._rules.read(best)
        if (play.shape, play.size) == (better.shape, better.size):
            return self._for_height(played, best)
        if play.rank >= _HIGH > better.rank:
            return self._spends(played)
        if play.size < better.size:
            words = Message("gets rid of {cards} where {more} could go")
            return "wrong_lead", words.fill(cards=count_cards(play.size), more=better.size)
        if without(best, self._rest(played)):
            words = Message("spends {cards}, which the better lead keeps")
            return "wrong_lead", words.fill(cards=_named(*without(played, best)))
        if len(best) == 1 and self._is_loose(best[0]):
            return "wrong_lead", _KEEPS_LOOSE.fill(card=_named(*best))
        words = Message("leads {shape} while you still hold {cards}")
        return "wrong_lead", words.fill(shape=shape_name(play), cards=_named(*best))
