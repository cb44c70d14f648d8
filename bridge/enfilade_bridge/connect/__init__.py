"""What the Connect page asks of the bridge."""
