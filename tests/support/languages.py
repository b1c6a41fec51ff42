"""The languages whose every sentence is tested. Any other may be half finished."""

from scripts import translations

COMPLETE = ["en", *filter(translations.is_kept_complete, translations.TRANSLATED)]
