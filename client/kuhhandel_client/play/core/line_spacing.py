"""By default, Apple's Terminal leaves a gap under each row of half blocks."""

import os

from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.visitor import Visitor


def advice(visitor: Visitor) -> str | None:
    """Given once, and only in that terminal."""
    apple = os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
    if not apple or visitor.plain or visitor.settings.told_line_spacing:
        return None
    visitor.storage.preferences.change(told_line_spacing=True)
    return _(
        "Stripes in the pictures? In Terminal > Settings > Profiles > Text, change the "
        "font to Menlo Regular with a line spacing of 0.8."
    )
