"""A score, explained by its parts."""

from kuhhandel.rules import PEDIGREE_POINTS, POINTS, Animal, Score
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals

PEDIGREE_MARK = "♦"


def working(score: Score, gap: str = "") -> str:
    """Such as 2050×2+250, or empty if there is nothing to count."""
    product = [f"{score.points}{gap}×{gap}{score.multiplier}"] * bool(score.multiplier)
    return f"{gap}+{gap}".join(product + [str(score.bonus)] * bool(score.bonus))


def parts(score: Score) -> tuple[str, str]:
    """With the points of each, and by name alone."""

    def name(animal: Animal) -> str:
        return animals.name(animal) + PEDIGREE_MARK * (score.quartets[animal] > POINTS[animal])

    held = sorted(score.quartets, key=lambda animal: -score.quartets[animal])
    long = [" + ".join(f"{name(animal)} {score.quartets[animal]}" for animal in held)]
    short = [", ".join(map(name, held))]
    if loose := len(score.loose_pedigrees):
        long.append(f"{loose} × {PEDIGREE_MARK} {PEDIGREE_POINTS}")
        short.append(f"{loose} {PEDIGREE_MARK}")
    if score.eaten:
        eaten = _("rats ate: {animal}").format(animal=animals.name(score.eaten))
        long, short = [*long, eaten], [*short, eaten]
    return " · ".join(filter(None, long)) or _("no quartet"), " · ".join(filter(None, short))
