"""What the GM's desk asks of the bridge, beyond what any tabletop does."""
