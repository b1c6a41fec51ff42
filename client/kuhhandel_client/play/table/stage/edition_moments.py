"""The held moments of Master and of the duel. Each is None if the events hold no such moment."""

from collections.abc import Sequence

from kuhhandel.protocol.moments import MomentKind
from kuhhandel.rules import (
    HIGHEST_CLAIM,
    PEDIGREE_POINTS,
    QUARTET,
    Animal,
    Claiming,
    Event,
    View,
    events,
    pedigree_card,
)
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import BLANK, Tone, line, sentence
from kuhhandel_client.play.table.stage.frames import REVEALED, MomentView, Side, counted, part_of
from kuhhandel_client.play.table.stage.scenes import caption, last
from kuhhandel_client.words import animals
from kuhhandel_client.words.narration import narrate


def rat_taken(
    news: Sequence[Event], names: Sequence[str], progress: float, *, secrets: bool
) -> MomentView | None:
    if not (taken := last(events.RatTaken, news)):
        return None
    side = Side(taken.seat, names[taken.seat], [None] * taken.pile)
    if secrets and (pile := last(events.PileTaken, news)):
        cards = counted(pile.cards, part_of(progress, (0.15, REVEALED), len(pile.cards)))
        side = side._replace(cards=cards, total=sum(filter(None, cards)))
    unseen = (
        line(_("Only the taker sees the money."), Tone.QUIET)
        if None in side.cards and side.total is None
        else BLANK
    )
    said = sentence(narrate(taken, names), Tone.LOUD)
    return MomentView(
        MomentKind.RAT_TAKEN, _("The rat is taken"), Animal.RAT, 1, [side], said, unseen
    )


def all_rats(
    after: View, news: Sequence[Event], names: Sequence[str], progress: float
) -> MomentView | None:
    if not (gathered := last(events.RatsGathered, news)):
        return None
    seat, eaten = gathered.seat, after.score(gathered.seat).eaten
    if eaten:
        effect = _("As things stand, they eat {animals}.").format(animals=animals.all_four(eaten))
    else:
        effect = _("There is no quartet for them to eat yet.")
    return MomentView(
        MomentKind.ALL_RATS,
        _("All four rats!"),
        Animal.RAT,
        round(QUARTET * part_of(progress, (-0.07, 0.2), QUARTET)),
        [Side(seat, names[seat], total=after.scores[seat])],
        sentence(narrate(gathered, names), Tone.ALARM),
        line(effect),
    )


def pedigree(after: View, news: Sequence[Event], names: Sequence[str]) -> MomentView | None:
    if not (turned := last(events.PedigreeTurned, news)):
        return None
    worth = _("Worth {points}, and multiplied too if you have {animals}.")
    worth = worth.format(points=PEDIGREE_POINTS, animals=animals.all_four(turned.animal))
    if isinstance(after.phase, Claiming) and after.phase.count:
        call = _("Get ready! The count falls from {count}.").format(count=HIGHEST_CLAIM)
    else:
        call = _("Who offers the most cards?")
    picture = pedigree_card(turned.animal)
    return MomentView(
        MomentKind.PEDIGREE,
        _("A pedigree card!"),
        picture,
        1,
        [],
        line(call, Tone.LOUD),
        line(worth),
    )


def shared(
    news: Sequence[Event], names: Sequence[str], progress: float, *, secrets: bool
) -> MomentView | None:
    """The card that was looked at turns over first, and then the one that nobody has seen."""
    if not (sharing := last(events.Shared, news)):
        return None
    money = {
        each.seat: f"money_{each.value}"
        for each in news
        if isinstance(each, events.MoneyGot) and secrets
    }
    sides = [Side(seat, name) for seat, name in enumerate(names)]
    got = (each for each in news if isinstance(each, events.CardGot))
    for each, turns_at in zip(got, (0.12, 0.4), strict=False):
        picture = each.card or money.get(each.seat, "money") if progress >= turns_at else "back"
        sides[each.seat] = sides[each.seat]._replace(picture=picture, note=caption(picture))
    return MomentView(
        MomentKind.SHARED,
        _("A card each"),
        "back",
        0,
        sides,
        sentence(narrate(sharing, names), Tone.LOUD),
    )
