"""Games as arrays, for agents that learn."""
