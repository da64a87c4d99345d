"""A profile is only a hint, so a program must work with a wrong one."""

from dice import Dice

# Where a program that was built with --profile-generate writes.
FILE_NAME = "default.dexprof"


def distort(profiles: list[str]) -> str:
    """Joins recorded profiles into one that is sure of all, and calls some used paths cold."""
    dice = Dice(0)
    lines = [profile.splitlines()[0] for profile in profiles[:1]]
    for record in (line for profile in profiles for line in profile.splitlines()[1:]):
        event, count = record.rsplit("\t", 1)
        if event.startswith("method"):
            lines.append(f"{event}\t{10 ** dice.between(5, 9)}")
        elif dice.chance(0.85):
            lines.append(f"{event}\t{int(count) * 100}")
    return "".join(f"{line}\n" for line in lines)
