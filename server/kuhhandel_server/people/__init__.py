"""Who is at the table, where they sit, and what each is told."""
