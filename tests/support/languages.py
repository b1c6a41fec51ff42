"""The languages whose every sentence is tested. Any other may be half finished."""

import os

from scripts import translations

COMPLETE = ["en", *filter(translations.is_kept_complete, translations.TRANSLATED)]
# Every screen is drawn in each of these, which takes too long for all.
ON_SCREEN = os.environ.get("KUHHANDEL_SCREENS_IN", "en de ru").split()
