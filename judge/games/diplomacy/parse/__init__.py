"""From what a player typed to orders.

`core.lines` cleans a line, and `lexer` offers what each of its words could be, with `names` for the provinces.
`search` finds the readings that fit `grammar`, and `transformer` turns one into `statements`.
`line` tells orders from talk. `reading` takes a whole mail, with `context` for what one line says about the next and
`blocks` for PHASE and IF. Last, `meaning` lets the position pick among the provinces that a name could be.
"""
