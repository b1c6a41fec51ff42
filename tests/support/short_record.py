"""A few lines of a record."""

HEADER = '{"kuhhandel":1,"players":["Zoë","Борис","Cleo"],"first":0}'


MOVES = [
    '{"seat":0,"move":"auction","card":"goat"}',
    '{"seat":2,"move":"bid","amount":50}',
    '{"seat":1,"move":"pass"}',
    '{"move":"hammer"}',
    '{"seat":0,"move":"sell"}',
    '{"seat":2,"move":"pay","cards":[50]}',
]


TEXT = "\n".join([HEADER, *MOVES]) + "\n"
