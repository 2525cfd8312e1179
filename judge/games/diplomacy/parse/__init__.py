"""From what a player typed to orders.

A line passes through `tidy` (markup and comments go), `scanner` (words become terminals, with `names` for the
provinces), `grammar` (Lark finds the orders), `sentences` (drafts, or prose) and `meaning` (the position picks among
the provinces that a name could be). `reading` does so for a whole mail, after `blocks` has settled PHASE and IF.
"""
