"""The one reader of what players write. docs/advice.md describes it.

`tokens` splits text into words, and each other module is the grammar of one thing: `cards`,
`hands`, `play`, `scores` and `counts`. Each gives every token a meaning, or refuses it by name.
Cards come out as plain names: `5H`, or `5` where the suit is left out.
"""
