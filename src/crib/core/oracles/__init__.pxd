# The oracles that rank choices by points.
