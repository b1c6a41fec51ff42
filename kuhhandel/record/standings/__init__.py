"""What finished games add up to: for the whole family, and for one person."""

from kuhhandel.record.standings.career import Career, Rivalry, career
from kuhhandel.record.standings.players import Player, Spellings
from kuhhandel.record.standings.summary import (
    CLASSIC_GAME,
    SHORT_GAME,
    ScoreKind,
    Summary,
    summarise,
)
from kuhhandel.record.standings.totals import (
    Standings,
    Total,
    counted,
    default_year,
    standings,
    totals,
    years,
)

__all__ = [
    "CLASSIC_GAME",
    "SHORT_GAME",
    "Career",
    "Player",
    "Rivalry",
    "ScoreKind",
    "Spellings",
    "Standings",
    "Summary",
    "Total",
    "career",
    "counted",
    "default_year",
    "standings",
    "summarise",
    "totals",
    "years",
]
