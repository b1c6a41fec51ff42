"""What a player is shown and may do, as plain data. The terminal and the browser only draw it.

A `Visitor` has a stack of `Page`s. Each page's `view()` says what to draw, and each `Choice` in
it carries what a press does.
"""
