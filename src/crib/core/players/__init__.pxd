# The built-in players. Each decides from a View.
