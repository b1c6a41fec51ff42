"""What every page is made of: a visitor, text, choices and dialogs."""
