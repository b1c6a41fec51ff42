"""The strongest level, which counts money and asks a trained network."""
