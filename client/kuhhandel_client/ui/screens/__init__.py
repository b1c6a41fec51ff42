"""The screens around the table: home, lobby, result and the dialogs."""
