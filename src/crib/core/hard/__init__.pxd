# Hard's learnt policy and value. See docs/dev/evaluator.md.
