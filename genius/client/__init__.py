"""`genius remote`: playing and watching from a terminal, and the voice."""
