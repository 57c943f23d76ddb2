"""Bit counting. `compiled` swaps these two for single machine instructions."""


def count_bits(mask: int) -> int:
    return mask.bit_count()


def lowest_index(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
