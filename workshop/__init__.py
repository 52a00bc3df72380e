"""For developers: solves deals, and rebuilds hard's tables. None of it is in the wheel."""
