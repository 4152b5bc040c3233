"""Why a deal cannot be won, and what would rescue it."""
