"""Where worlds to train on come from."""
