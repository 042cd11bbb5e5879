"""F# 1.1, by R. Hunter Gough."""
