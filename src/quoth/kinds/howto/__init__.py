"""How do I ...? What you need, then the steps; or the one entry that says how."""
