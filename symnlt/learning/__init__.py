"""Learning w̃ from data: linear models in Z-space, the price of Φ, and the choice of Q."""
