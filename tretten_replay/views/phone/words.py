"""The page's fixed labels. Its script fills their `{places}`."""

from typing import Annotated

from pydantic import PlainSerializer, SkipValidation

from tretten_replay.text.message import Message, Term
from tretten_replay.text.translation import POSSESSIVES, said
from tretten_replay.views.asking import SETTING_QUESTIONS
from tretten_replay.views.score import SETTLING_UP, TOTAL

# A model's field that stays a `Message`, until it is written out in its reader's language.
Sentence = Annotated[SkipValidation[str], PlainSerializer(said)]

WORDS: dict[str, Message] = {
    # For a translation's `{name:possessive}`
    **dict(zip(("possessive", "possessive_after_s", "like_s"), POSSESSIVES, strict=True)),
    # The shell
    "screens": Message("Screens"),
    # Translators: a tab at the foot of a phone: about 9 letters.
    "tonight": Message("Tonight"),
    "score": Message("Score"),
    # Translators: a tab at the foot of a phone: about 9 letters.
    "moves": Message("Moves"),
    # Translators: a tab at the foot of a phone: about 9 letters.
    "club": Message("Club"),
    "language": Message("Language"),
    "close": Message("Close"),
    # Translators: also on a small key: about 8 letters.
    "undo": Message("Undo"),
    "unreachable": Message("The server does not answer. Is this phone on the right Wi-Fi?"),
    # Inviting
    # Translators: a tab at the foot of a phone: about 9 letters.
    "invite": Message("Invite"),
    "invite_watch": Message("To watch"),
    "invite_watch_hint": Message("They follow the score and the table, and can change nothing."),
    "invite_record": Message("To record"),
    "invite_record_hint": Message(
        "They can record and mend any game, and see all that is written."
    ),
    "invite_code": Message("A code to scan with the camera"),
    "invite_link": Message("The link"),
    "invite_copy": Message("Copy"),
    "invite_copied": Message("The link is copied."),
    "invite_trouble": Message("If a phone cannot connect"),
    "invite_addresses": Message("Try another of the computer's addresses:"),
    # Saving
    "unsaved": Message("Not yet saved"),
    "saving": Message("Saving…"),
    "away": Message("No connection. Trying again…"),
    "kept_here": Message("These are kept on this phone, and are saved in order when they can be."),
    "cannot_keep": Message("Not recorded: this browser has no room to keep it"),
    "needs_answer": Message("Tap here to choose."),
    "not_recorded": Message("Not recorded: {cause}"),
    "open_finding": Message("Saved, as an open finding: {finding}"),
    "undo_unsaved": Message("Undo the last that is not yet saved"),
    "withdrawn": Message("Undone: {line}"),
    "typo": Message("A slip: drop it"),
    "theirs": Message("Saved meanwhile"),
    "mine": Message("On this phone"),
    "drop_mine": Message("Drop mine"),
    "drop_one": Message("Drop only {line}"),
    "drop_all": Message("Drop all of mine"),
    "add_mine": Message("Add mine after theirs"),
    # The moves
    "latest_moves": Message("The last moves, newest first"),
    "counts": Message("Players and their cards left"),
    "shapes": Message("A new lead or a chop"),
    "ranks": Message("Ranks"),
    "more_moves": Message("More"),
    "play": Term("a key that plays the tapped cards", "Play"),
    "skip_suit": Message("Skip"),
    "pass": Message("Pass"),
    "gap": Message("We missed some moves"),
    "misdeal": Message("Misdeal"),
    "any_cards": Message("Any other cards"),
    "finish_by_result": Message("Finish the hand by its result"),
    "check_cards": Message("Does this beat that?"),
    "foul": Message("a finding"),
    "taken_back": Message("taken back"),
    "who_played": Message("Who played it?"),
    "which_shape": Message("In which shape?"),
    "which_suit": Message("The same rank: which suit?"),
    "name_each_play": Message("Not saved yet: tap each play's name, shape and rank."),
    "taps_next": Message("Then come: {taps}"),
    "taps_held": Message("Not recorded, since the table may have changed: {taps}"),
    "keep_taps": Message("Record them"),
    "drop_taps": Message("Drop them"),
    # Advice
    "advice": Message("What should I play?"),
    "advice_how": Message(
        "Enter your hand, and any cards to beat. Suits may be left out. Rules: {rules}."
    ),
    "advice_cards": Message("Your hand"),
    "advice_on": Message("To beat"),
    "advice_opponents": Message("Opponents"),
    "advice_opponent": Message("opponent {number}"),
    "advice_left": Message("Cards left, next player first"),
    # Translators: three small keys, and "Advise" is a fourth: about 7 letters each.
    "advice_type": Term("a key, to type the cards", "Type"),
    "advice_tap": Term("a key, to tap the cards", "Tap"),
    "advice_clear": Term("a key, to take all the cards away", "Clear"),
    "advice_ask": Message("Advise"),
    "advice_working": Message("Working it out"),
    # A quarrel
    "quarrel": Message("A quarrel"),
    "quarrel_about": Message("{place}: {what}"),
    "quarrel_previous": Message("The one before"),
    "quarrel_following": Message("The next one"),
    "quarrel_all": Message("All moves"),
    "quarrel_more": Message("The trick, and the cards held"),
    "quarrel_mend": Message("Mend"),
    "quarrel_correct": Term("a key, to correct a move", "Correct"),
    "quarrel_instead": Message("It was this"),
    "quarrel_missed": Message("Missed before"),
    "quarrel_tap": Message("Tap a rank, then its suit"),
    "quarrel_a_pass": Message("A pass"),
    "quarrel_delete": Message("Delete it"),
    "quarrel_save": Message("Save"),
    "quarrel_back": Message("Back"),
    "quarrel_erase": Message("Erase the last card"),
    "quarrel_check": Message("Does this beat that?"),
    "quarrel_how": Message(
        "Tap the cards on the table, then those that are played on them. Suits can be left out."
    ),
    "quarrel_on": Message("On the table"),
    "quarrel_play": Message("Played on it"),
    "quarrel_rules": Message("Rules"),
    "quarrel_pass": Message("pass"),
    # Tonight
    "rules_question": SETTING_QUESTIONS["rules"],
    "scoring_question": SETTING_QUESTIONS["scoring"],
    "stake_question": SETTING_QUESTIONS["stake"],
    "stake_hint": Message("Such as 5 kr or 1000 đ. Leave it empty for points alone."),
    "end_question": Message("When does the evening end?"),
    "end_hint": Message("A total, such as 50. Leave it empty to play until you stop."),
    "under_way": Message("Under way: hand {hand}"),
    "last_time": Message("Last time"),
    "carry_on": Message("Carry on"),
    "start": Message("Start the game"),
    "start_new": Message("Start a new game"),
    "no_game": Message("No game has begun. It will show here when one does."),
    "who_plays": Message("Who plays?"),
    "seats_hint": Message("Two to eight, in seat order, clockwise"),
    "new_name": Message("A new name"),
    "add": Message("Add"),
    "add_name": Message("Add {name}"),
    "move_up": Message("Move {name} up"),
    "remove": Message("Remove {name}"),
    "too_few": Message("It takes two to play."),
    "seated_already": Message("{name} has a seat already."),
    "save": Message("Save"),
    # The score
    "hand_number": Message("Hand {hand}"),
    "hand_column": Message("Hand"),
    "open_hand": Message("Hand {hand}, which lacks something"),
    "total": TOTAL,
    "settling": SETTLING_UP,
    "leads": Message("In the lead"),
    "gone": Message("Not at the table"),
    "no_hands": Message("No hand is finished yet."),
    "players": Message("Players"),
    "from_next_hand": Message("From the next hand, in seat order"),
    "other_result": Message("More"),
    "mend": Message("Mend"),
    "open_quarrel": Message("Check the record"),
    "other_answer": Message("Something else"),
    "enter_it": Message("Enter it"),
    "delete_hand": Message("Delete the hand"),
    # A result
    # Translators: the order of going out. With "Cards left" and "Points", three tabs on a phone.
    "order": Message("Order"),
    "left": Message("Cards left"),
    "points": Message("Points"),
    "who_won": Message("Who went out first?"),
    "who_next": Message("Who came {place}?"),
    "how_many": Message("Cards left for {name}?"),
    "what_points": Message("Points for {name}?"),
    "ready": Message("Ready to save"),
    "what_is_wrong": Message("Tap what is wrong"),
    "moves_decide": Message("The moves decide who went out."),
    "unknown": Message("Not known"),
    "tie": Message("{name} ties with {other}"),
    "sign": Message("Change the sign"),
    "erase": Message("Erase"),
    "next": Message("Next"),
    "back": Message("Back"),
    "mend_hand": Message("Mend hand {hand}"),
    "no_preview": Message("The points will show when the server answers."),
}
