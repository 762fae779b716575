"""The stated limits on input. Each is far above real use, and is checked before the work that it guards."""

LENGTH = 1_000_000  # characters of one equation or list
NESTING = 100  # brackets, fractions and powers inside each other
FUNCTION_NESTING = 6  # roots and functions inside each other
DIMENSION = 10_000
DEGREE = 10_000
TERMS = 2_000_000  # of a feature map, and of an expansion
DIGITS = 1_000  # of a numerator or a denominator
ROOT = 100  # the index of a root
WORK = 300_000_000  # digits written in the course of one expansion, as estimated beforehand
SYMBOLIC_TERMS = 20_000  # of an expansion that holds parameters or irrational numbers
