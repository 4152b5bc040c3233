"""The app's side in Python: it knows the rules, and the page only asks and draws."""
