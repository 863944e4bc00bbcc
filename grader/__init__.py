"""From a set's record and what students sent to their marks. It knows no HTML and no template file.

`core` has the mathematics, `formulas` evaluates templates' formulas, `keys` works out keys and what passes for them,
`marking` judges answers, and `results` writes the tables.
"""
