"""Which screen draws which page. Each is imported when first needed, to keep the start quick."""

from pkgutil import resolve_name
from typing import Any

from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.ui.screens.base import BaseScreen

SCREENS = {
    "HomePage": "home:HomeScreen",
    "LobbyPage": "lobby:LobbyScreen",
    "TablePage": "table:TableScreen",
    "ResultPage": "result:ResultScreen",
    "ReviewPage": "review:ReviewScreen",
    "ChartsPage": "charts:ChartScreen",
    "PastGamesPage": "past_games:PastGamesScreen",
    "CareerPage": "career:CareerScreen",
    "MenuDialog": "dialogs:MenuScreen",
    "TextPrompt": "dialogs:TextPromptScreen",
    "Reading": "reading:ReadingScreen",
    "WholeLog": "reading:WholeLogScreen",
}


def screen_for(page: Page) -> BaseScreen[Any]:
    known = next(kind.__name__ for kind in type(page).__mro__ if kind.__name__ in SCREENS)
    screen: BaseScreen[Any] = resolve_name(f"{__package__}.{SCREENS[known]}")(page)
    return screen
