# The fixed players, whose choices never change. Each decides from a View.
