"""Random numbers of 32 bits, each made from a counter."""

STEP = 0x9E3779B9  # of such a counter
_WORD = 0xFFFFFFFF


def scramble(number: int) -> int:
    number &= _WORD
    number = (number ^ number >> 16) * 0x21F0AAAD & _WORD
    number = (number ^ number >> 15) * 0x735A2D97 & _WORD
    return number ^ number >> 15


def roll(number: int, sides: int) -> int:
    return number * sides >> 32
