"""A press names the frame that it was made on, and does what that frame said or nothing."""

from functools import partial
from math import inf

from kuhhandel_client.i18n import _
from kuhhandel_client.play.core import guard, keys
from kuhhandel_client.play.core.choices import Choice, find
from kuhhandel_client.play.core.dialogs import Dialog, TextPrompt
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.review.page import ReviewPage
from kuhhandel_client.play.table.page import TablePage
from kuhhandel_client.play.visit.visit import VisitPage
from kuhhandel_client.web.frames import Shown
from kuhhandel_client.web.messages import (
    AnyPress,
    GoTo,
    Key,
    MoveCard,
    PickAnimal,
    Submit,
    Talk,
    Tap,
    TapBeside,
)

# A view's field for the choices that mean the same whatever is being asked.
_COMMANDS = "commands."


class Presses:
    """One guest's presses. Each is judged by when it was made, however long it was on its way."""

    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        # The press before, and when it was made by the guard's clock.
        self._last: AnyPress | None = None
        self._last_made_at = 0.0

    def take(self, press: AnyPress, then: Shown | None, now: Shown) -> None:
        """`then` is the frame that was pressed, if it is still known, and `now` is the latest."""
        visitor = self._visitor
        if isinstance(press, Talk):
            for page in visitor.pages:
                if isinstance(page, VisitPage):
                    page.say(press.text)
            return
        last, self._last = self._last, press
        # A reload starts the page's clock again.
        gap = (press.time - last.time) / 1000 if last and press.time >= last.time else inf
        if press.elsewhere or gap >= guard.DOUBLE_CLICK:
            visitor.guard.pointer_moved()
        made_at = min(then.sent_at + press.after / 1000 if then else inf, guard.now())
        if gap < guard.RUN:
            # Two frames may have taken different times to arrive, so only the page knows the gap.
            made_at = min(made_at, self._last_made_at + gap)
        self._last_made_at = made_at
        with guard.pressed_at(made_at):
            if then and _settle(press, then, now):
                return
        # The second half of a double tap needs no answer of its own.
        soon = gap < guard.DOUBLE_CLICK or (last and last.frame == press.frame)
        if not (soon and isinstance(press, Tap | MoveCard | PickAnimal) and not press.elsewhere):
            too_late = _("The screen changed before your press arrived, so nothing was done.")
            visitor.display.toast(too_late, warning=True)


def _settle(press: AnyPress, then: Shown, now: Shown) -> bool:
    """False if the player must be told that the press came too late."""
    if then.page is now.page:
        return _act(press, then, now)
    if then.presses == now.presses:
        return False
    # An earlier press closed the page: a double tap, or quick typing.
    if not isinstance(press, Key) or then.surprises != now.surprises:
        return True
    return _key_ahead_of_the_screen(keys.name_of(press.key), None, now)


def _act(press: AnyPress, then: Shown, now: Shown) -> bool:
    """False if what was pressed no longer applies."""
    page = now.page
    match press:
        case Tap():
            return _tap(press.path, press.turn, then, now)
        case Key():
            return _key(keys.name_of(press.key), then, now)
        case MoveCard() | PickAnimal() if then.question != now.question:
            return False
        case MoveCard() if isinstance(page, TablePage):
            page.click_card(press.value, press.by)
        case PickAnimal() if isinstance(page, TablePage):
            page.click_animal(press.seat, press.animal)
        case GoTo() if isinstance(page, ReviewPage):
            page.go(press.at)
        case Submit() if isinstance(page, TextPrompt):
            page.submit(press.text)
        case TapBeside() if isinstance(page, Dialog):
            page.click_beside()
    return True


def _tap(path: str, turn: int, then: Shown, now: Shown) -> bool:
    choice = _still_offered(path, then, now)
    if choice and turn and choice.turn:
        choice = choice._replace(action=partial(choice.turn, turn))
    if choice:
        now.page.take_click(choice)
    return choice is not None


def _key(key: str, then: Shown, now: Shown) -> bool:
    page: Page = now.page
    meant = find(then.choices.values(), key)
    path = next((path for path, choice in then.choices.items() if choice is meant), None)
    # After a press of their own, a quick typist is ahead of the screen and means what follows.
    if path and then is not now and then.presses == now.presses:
        if (choice := _still_offered(path, then, now)) is None:
            return False
        if choice.lasting:
            page.take_click(choice)
        else:
            page.take_key(key)
    elif then is now:
        page.take_key(key)
    elif then.surprises == now.surprises:
        return _key_ahead_of_the_screen(key, meant, now)
    elif path:
        return False
    return True


def _key_ahead_of_the_screen(key: str, seen: Choice | None, now: Shown) -> bool:
    """It does what it does now, unless that is to bid an amount which was never on the screen."""
    choice = find(now.choices.values(), key)
    if choice and choice.lasting and not (seen and seen.label == choice.label):
        return False
    now.page.take_key(key)
    return True


def _still_offered(path: str, then: Shown, now: Shown) -> Choice | None:
    """The choice that now does exactly what the pressed button said, if there is one."""
    pressed = then.choices.get(path)
    if pressed is None or (then.question != now.question and not path.startswith(_COMMANDS)):
        return None
    if pressed.lasting:
        return pressed
    if pressed.commits and then.presses != now.presses:
        # The cards that it would give away have changed.
        return None
    for where, choice in now.choices.items():
        same = (choice.key, choice.label) == (pressed.key, pressed.label)
        # A dial's detail is its value. Elsewhere it tells two choices of one name apart.
        if same and (choice.turn or where == path or choice.detail == pressed.detail):
            return choice
    return None
