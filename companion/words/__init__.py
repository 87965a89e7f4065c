"""Private. Dictionaries, the reasons for a refusal, and meanings."""
