"""Board Game Arena's logs, as the BGA Assistant extension saves them. docs/format.md has more."""
