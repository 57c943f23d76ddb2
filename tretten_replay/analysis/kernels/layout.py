"""Where everything lies in a kernel's memory.

A card's *value* is its place in the deck, low to high, so its rank is `value >> 2`. A seat's cards
lie in *slots*, low to high, and a set of them is a mask of slots. An *outline* is such a mask with
the suits forgotten: a rank with n cards left fills its first n slots. A *pattern* is a combination
with the suits forgotten, and a *kind* is all the patterns that the engine tells apart only by
their top card. *Counts* are cards by rank, with four bits for each.
"""

from collections.abc import Callable, MutableSequence

Memory = MutableSequence[int]
Kernel = Callable[[Memory, int, int, int], int]

SEATS = 8
RANKS = 13
SLOTS = 17
MOST_OF_A_RANK = 4  # in one combination
KINDS = 64
PATTERNS = 512  # a seat can have
PLAYS = 4096  # a seat can have
STYLES = 10
EACH_RANK = 0x1111111111111  # counts, with one card of each

# Two kinds are no combination: an empty table, and cards that form none.
EMPTY, NO_SHAPE = 0, 1
# What one kind does to another.
NEVER, IF_HIGHER, ALWAYS = 0, 1, 2

_used = 0


def _words(count: int) -> int:
    global _used
    _used += count
    return _used - count


# The rules.
LOCKED_OUT = _words(1)
FIRST_OUT_ENDS = _words(1)
FROZEN_ARE_OUT = _words(1)
STUCK_FROM = _words(1)  # a hand with no lower rank than this can never go out
NEXT_SEAT = _words(SEATS << SEATS)  # by seat, then mask of seats
KIND_OF = _words(MOST_OF_A_RANK << RANKS)  # by cards of each rank less one, then mask of ranks
GROWS_BY = _words(MOST_OF_A_RANK << RANKS)  # likewise: higher ranks on the way to a combination
ANSWERS = _words(KINDS * KINDS)  # by the table's kind, then the play's
ANSWERED_BY = _words(KINDS)  # a mask of kinds
RUN_RANKS = _words(1 << RANKS)  # by mask of ranks: those that would be in a straight with them
KIND_SIZE = _words(KINDS)
ANY_TIME = _words(KINDS)
HOLD_OF = _words(KINDS * RANKS)  # by kind, then top rank: see `tables.hold_of`
CHOP, SORTS = 6, 8
KIND_SORT = _words(KINDS)  # 1 more than `tables.sort_of`, and 0 for no combination
MOST_THREATS, THREAT_LEVELS = 511, 16  # threats are in sixteenths: see `threats`
SAFETY_OF = _words(MOST_THREATS + 1)
THREAT_LEVEL = _words(MOST_THREATS + 1)

# The stakes, in which going out first and not last is worth about a `SWING`.
SWING = 840 * 8400
STAKES = PLACE_POINTS = _words(SEATS * SEATS)  # by how many are frozen, then place
CARDS_COST = _words(SLOTS + 1)  # by cards left
CARDS_PAID = _words(1)  # how many times that is paid; then how often each of these gets it
CARDS_TO_WINNER = _words(1)
CARDS_TO_LOSER = _words(1)
CARD_WORRY = _words(1)  # what a card left costs, if the table has said that it keeps score
FROZEN_PRICE = _words(1)
LEFTOVERS_TO = _words(1)
NOBODY, WINNER, NEXT_ABOVE = range(3)
CARD_PRICE = _words(4 * RANKS)  # by value
NO_PREY, BY_CARD, PRICED = range(3)  # the last has its price added
PREY = _words(KINDS * KINDS)  # by the table's kind, then the play's
BUNDLES_END = _words(1)
BUNDLE_WORDS = 2  # cards that have a price together: their counts, and that price
BUNDLES = _words(128 * BUNDLE_WORDS)

# A style is the address of these fields: see `styles.Style`.
MANNER, WHIM, CAUTION, SIZE_WORTH, FINISH_WORTH, THREAT_WORTH, EAGERNESS = range(7)
LEAD_WORTH = EAGERNESS + SLOTS + 1
BURDEN_OF = LEAD_WORTH + SLOTS + 1  # by kind, then top rank
LANES, LANE_BITS, ROW_WORDS, MOST_ROWS = 4, 15, 8, 500  # see `network`
UNITS = LANES * ROW_WORDS
OUT_WEIGHTS = BURDEN_OF + KINDS * RANKS
ROWS = OUT_WEIGHTS + UNITS
STYLE_WORDS = ROWS + MOST_ROWS * ROW_WORDS
STYLE_LIST = _words(STYLES * STYLE_WORDS)
GRABS, PLANS, GLANCES, COUNTS_CARDS = range(4)  # the manners; the last two have a network

# The table.
SEAT_COUNT = _words(1)
HAND_SIZE = _words(1)
CHOPPERS = _words(1)  # the seats that were dealt a pattern that need not wait for its turn
HELD = _words(SEATS)
OUTLINE = _words(SEATS)
DEALT = _words(SEATS)  # how many slots are in use
DEAL_NUMBER = _words(SEATS)
VALUE = _words(SEATS * SLOTS)
RANK_SLOTS = _words(SEATS * RANKS)
SECOND_SLOTS = _words(SEATS)  # of each rank
FIRST_PATTERN = _words(SEATS * SLOTS)  # for the first slot of a rank: the patterns that start there
END_PATTERN = _words(SEATS * SLOTS)
PATTERNS_END = _words(SEATS)
KINDS_DEALT = _words(SEATS)  # a mask
FIRST_OF_KIND = _words(SEATS * KINDS)
LAST_LINK = _words(KINDS)
COUNTS = _words(SEATS)
DEALT_COUNTS = _words(SEATS)
STYLE_OF = _words(SEATS)  # its address
VIEWER = _words(1)  # whose points are kept
DICE = _words(1)

# What has happened in the hand. Each playout starts from the copy at `STORY_SO_FAR`.
STORY = UNPLAYED = _words(1)  # counts
PLAYED = _words(1)  # a mask of values
PLACES = _words(1)  # four bits a seat: its place, if it is out
GONE_OUT = _words(1)  # how many are
FROZEN = _words(1)
TABLE_PRICE = _words(1)  # of its cards, one by one
CHAIN = _words(1)  # the price of all that the chops in a row up to the table have chopped
CHAIN_GAIN = _words(1)  # the viewer's, if that chain ends here
CHOP_GAIN = _words(1)  # the viewer's, from every chain
STORY_WORDS = _used - STORY
STORY_SO_FAR = _words(STORY_WORDS)

# What a player who counts cards has worked out for one decision.
STOCK_NUMBER = _words(1)
UNSEEN = _words(1)  # counts
UNSEEN_CARDS = _words(1)
MOST_CARDS = _words(1)  # that an opponent has
NEXT_CARDS = _words(1)  # that the next opponent has
REACH = _words(3)  # in 65,536ths: that some opponent has one given card, or two, or three
RANK_REACH = _words(16)  # in 256ths: that the fullest hand has one of so many cards
BOSS_SLOTS = _words(1)
ANSWERING_SHARE = _words(1)  # in 256ths: of the opponents' cards, those still in the trick
PASS_WORTH = _words(1)
MOST_NOTES = 40 + SLOTS
NOTES = _words(MOST_NOTES)  # the network's rows, as offsets
NOTED = _words(1)  # how many there are
POSITION_NOTES = _words(1)  # and how many of the first are the position's
SUMS = _words(ROW_WORDS)  # of those

# A pattern is the address of these fields.
NEEDS, SPAN, KEEPS, EACH, KIND, TOP, BURDEN, HOLD, THREATS, FIRST_PLAY, END_PLAY = range(11)
NEXT_OF_KIND, NO_MORE = END_PLAY + 1, 1 << 30
PATTERN_WORDS = NEXT_OF_KIND + 1
PATTERN_LIST = _words(SEATS * PATTERNS * PATTERN_WORDS)
SCRATCH = _words(SLOTS * PATTERNS)

# Sampling: the cards to deal out, and the doubts that the moves so far cast on some hands.
POOL_SIZE = _words(1)
POOL_SURE = _words(1)  # so many of its first cards are certainly in play
POOL = _words(2 * 52)
SHUFFLED = _words(2 * 52)
HOLDER = _words(2 * 52)
RANK_COUNTS = _words(SEATS)
LEVELS = _words(SEATS)
HAS_ONE, HAS_TWO, HAS_LOOSE, HAS_LOOSE_PAIR, IN_RUN, FITS_RUN, HAS_NEXT, EXTENDS_RUN = range(8)
TRAIT_COUNT = EXTENDS_RUN + 1
TRAITS = _words(TRAIT_COUNT)  # of a hand, each a mask of ranks
MOST_CLUES = 32
CLUES = _words(SEATS * MOST_CLUES)  # each a mask of ranks
CLUE_WEIGHTS = _words(STYLES * MOST_CLUES * TRAIT_COUNT)
LOW_RANKS = 7  # a trait's doubts are listed by mask of these ranks, and then of the others
TRAIT_WORDS = (1 << LOW_RANKS) + (1 << RANKS - LOW_RANKS)
DOUBTS = _words(SEATS * STYLES * TRAIT_COUNT * TRAIT_WORDS)
DOUBTS_LISTED = _words(SEATS)  # a mask of styles
DOUBTS_OF = _words(SEATS)  # the address of those for its style
DOUBT = _words(SEATS)
ALL_ODDS, ALIKE_ODDS = 1024, 870  # the second are the odds that a whole table has one style
STYLE_ODDS = _words(SEATS * STYLES)  # which add up to `ALL_ODDS` for each seat
SWAPS = _words(1)
ALLOWANCE = _words(256)  # how much more doubt a swap may bring, by a random byte

# Playouts: the candidate moves, and how each sample ends for the viewer after each.
SAMPLES_AT_ONCE = 64
CANDIDATES_AT_ONCE = 64
UNTIL = _words(1)
FIRST_IS_OUT, VIEWER_IS_OUT, HAND_IS_OVER, STYLES_HAVE_CHOSEN = range(4)
CHOICES = _words(STYLES)  # for the last: the slots that the viewer would play in each style
TRICK = _words(1)
CANDIDATE_COUNT = _words(1)
MOVE_SLOTS, MOVE_KIND, WINS = range(3)  # no slots for a pass, and fewer still for no move
PAYOFFS = WINS + SAMPLES_AT_ONCE  # points or twice the place, as far as the playouts go
CANDIDATE_WORDS = PAYOFFS + SAMPLES_AT_ONCE
CANDIDATES = _words(CANDIDATES_AT_ONCE * CANDIDATE_WORDS)

# The search.
NODES = _words(1)
SEEN_MASK = _words(1)
PLAY_SLOTS, PLAY_TOP, PLAY_WORDS = range(3)
PLAY_LIST = _words(3 * PLAYS * PLAY_WORDS)
STRONGEST = _words(KINDS)
FRAMES = _words(1 << 14)
MOVES = _words(1 << 17)
MOVES_FULL = _words(4 * PLAYS)  # from here there is room for one more position's moves

# By seat, then outline: the lightest split, stamped with the deal that it belongs to.
SPLITS = _words(3 << SLOTS)
# Positions that the search has settled. They come last, since their number varies.
SEEN = _used
SEEN_WORDS = 3


# `compiled` swaps these two for single machine instructions.
def count_bits(mask: int) -> int:
    return mask.bit_count()


def lowest_index(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
