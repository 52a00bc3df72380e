# The one source of chances of winning: a belief, a search of it, and hard's learnt part.
