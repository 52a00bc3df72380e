"""One module for each command of `crib`."""
