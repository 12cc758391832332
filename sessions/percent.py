def percent(part: int, whole: int) -> int:
    """As a calculator rounds it, except that 0% means none and 100% means all."""
    if not part:
        return 0
    nearest = (200 * part + whole) // (2 * whole)
    return min(max(nearest, 1), 99) if part < whole else nearest
