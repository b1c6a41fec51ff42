"""A rating that counts finishing ahead of each other person."""

from collections.abc import Iterable, Mapping

from kuhhandel.record.standings.players import Player

_START = 1000
_SCALE = 20
# Three times the library's default: the cards decide much, so one game says little.
_LUCK = 12.5


def ratings(games: Iterable[Mapping[Player, int]]) -> dict[Player, int]:
    """From each game's scores, earliest first. A game of one person rates nobody."""
    contests = [scores for scores in games if len(scores) > 1]
    if not contests:
        return {}
    # Imported late, so that the game starts quickly.
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating

    # With the default gamma a rating still swings widely after thirty games.
    model = BradleyTerryFull(beta=_LUCK, gamma=lambda *_: 1.0)
    skills: dict[Player, BradleyTerryFullRating] = {}
    for scores in contests:
        teams = [[skills.get(person) or model.rating()] for person in scores]
        rated = model.rate(teams, scores=[float(score) for score in scores.values()])
        skills.update(zip(scores, (skill for [skill] in rated), strict=True))
    # The ordinal is a cautious estimate, so one lucky evening does not top a year's play.
    return {person: _START + round(_SCALE * skill.ordinal()) for person, skill in skills.items()}
