"""An answer as one web page. Python works out every step, so the page's script knows no rules."""
