"""What every game shares: the table, dice and questions, and the protocol that a ruleset fills."""
