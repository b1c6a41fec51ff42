"""The game in the player's language. Nothing here knows of screens.

Sentences are in the present tense and a name is only ever a subject or a label, so that no
language has to decline one or know its gender.
"""
