"""The middle of the table: what it shows, and the sounds that go with it."""
