"""Quadratic hypotheses, both ways: `python examples/quadratic_hypotheses.py`."""

import symnlt

SQUARES = "1, x1^2, x2^2"

print("A disc is a half-plane once each coordinate is squared.")
disc = symnlt.derive("x1^2 + x2^2 < 0.6", phi=SQUARES)
points = [[0, 0], [0.5, 0.5], [1, 0]]
for x, z, label in zip(points, symnlt.transform(points, disc.phi), symnlt.lambdify(disc).predict(points), strict=True):
    print(f"  x = {x} becomes z = {z.tolist()}, and w̃ = {disc.weights} labels it {label:+}")

print("\nBut a line in Z-space need not come from a circle.")
for weights in ["0.6, -1, -1", "-0.6, 1, 1", "0.6, -1, -2", "0.6, -1, 2", "0.6, 1, 1"]:
    shape = symnlt.classify(symnlt.from_weights(weights, phi=SQUARES))
    print(f"  ({weights}): {shape.kind}, positive {shape.side}")

print("\nThese are all the possibilities.\n")
print(symnlt.cases(symnlt.from_weights("w0, w1, w2", phi=SQUARES)))

print("\nA shifted or tilted conic needs all of Φ2.\n")
print(symnlt.explain(symnlt.derive("2(x1 + x2 - 3)^2 + (x1 - x2 - 4)^2 = 1")))
