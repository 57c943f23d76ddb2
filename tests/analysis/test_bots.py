from collections import Counter
from random import Random

import pytest

from tests.analysis.positions import QUICK_CHOPS, after, state_with
from tretten_replay import TrettenError, replay, simulate
from tretten_replay.analysis.bots import PolicyBot, moves_of, random_bot, shuffled_hands
from tretten_replay.analysis.kernels.styles import TUNED
from tretten_replay.game.rules.rulebook import rulebook


def first_out(state, held, bot, random):
    return next(now for now, _, _ in moves_of(state, held, bot, random) if now.order).order[0]


NO_LAST_TWO = {"preset": "mien-nam", "finish_on_two": False, "three_players": "seventeen"}


@pytest.mark.parametrize("rules", ["tretten", "tien-len", QUICK_CHOPS, NO_LAST_TWO], ids=str)
@pytest.mark.parametrize("players", [2, 3, 4, 6, 8])
@pytest.mark.parametrize("bot", ["policy", "tuned"])
def test_the_bots_play_clean_games(rules, players, bot):
    result = replay(next(simulate(hands=2, players=players, rules=rules, bot=bot)))
    assert not result.findings and all(hand.finished for hand in result.hands)


def test_the_tuned_bot_does_not_look_at_the_others_cards():
    rules = rulebook("mien-nam")
    bot, random = PolicyBot(rules, 4, TUNED), Random(0)
    for seed in range(4):
        held = shuffled_hands(rules, 4, Random(seed))
        for state, now, _ in moves_of(state_with(rules, held, 0), held, bot, random):
            if (seat := state.turn) is not None:
                pool = [card for other in range(4) if other != seat for card in now[other]]
                random.shuffle(pool)
                others = [
                    cards if other == seat else rules.sort(pool.pop() for _ in cards)
                    for other, cards in enumerate(now)
                ]
                assert bot.move_of(seat, state, others, random) == bot.move_of(
                    seat, state, now, random
                )


def test_the_policy_beats_random_players():
    rules, winners = rulebook(), Counter()
    policy = PolicyBot(rules, 4)
    for seed in range(60):
        random = Random(seed)
        held = shuffled_hands(rules, 4, random)
        bot = lambda state, *rest: (random_bot if state.turn else policy)(state, *rest)  # noqa: E731
        winners[first_out(state_with(rules, held, seed % 4), held, bot, random)] += 1
    assert winners[0] >= 42


def test_the_policy_chops_out_of_turn():
    rules = rulebook(QUICK_CHOPS)
    held = (("3S", "2S"), ("4S", "6S"), ("5S", "5C", "5D", "5H", "9S"))
    state, held = after(state_with(rules, held, 0), held, 0, ("2S",))
    assert PolicyBot(rules, 3)(state, held, Random(0)) == (2, held[2][:4])


def test_the_policy_never_keeps_only_twos():
    rules = rulebook(NO_LAST_TWO)
    held = (("5S", "2S", "2H"), ("6S", "2C"))
    state, bot = state_with(rules, held, 0), PolicyBot(rules, 2)
    assert {card[0] for card in bot(state, held, Random(0)).cards} == {"2"}
    held = (("3S", "4S"), ("6S", "2C"))
    state, held = after(state_with(rules, held, 0), held, 0, ("3S",))
    assert bot(state, held, Random(0)) == (1, ("2C",))


def test_a_hand_stops_when_everyone_is_stuck():
    rules, held = rulebook(NO_LAST_TWO), (("2S", "2H"), ("2C",))
    state = state_with(rules, held, 0)
    ((end, _, written),) = moves_of(state, held, random_bot, Random(0))
    assert (end.order, [event.type for event in written]) == ((), ["hand_over"])


def test_a_game_depends_on_its_seed_and_its_bot_alone():
    second = [
        list(simulate(games=n, seed=7, bot=bot))[1].events
        for n, bot in [(2, "policy"), (3, "policy"), (2, "random")]
    ]
    assert second[0] == second[1] != second[2]
    with pytest.raises(TrettenError, match="policy, random or tuned"):
        simulate(bot="clever")
