# Hard's learnt policy and value, and the self-play that teaches them. See docs/strength.md.
