"""SubMarine: its positions and rules. It shares no rule with The Crew."""
