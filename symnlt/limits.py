"""Every limit that a user can meet. The manual states each, and a test holds it to that."""

# Input past these is refused. Each is far above real use, and is checked before the work that it guards.

LENGTH = 1_000_000  # characters of one equation or list
DOCUMENT = 20_000_000  # characters
MACRO_NESTING = 30  # macros inside each other
MACRO_USES = 50_000  # in one document
MACRO_TEXT = 5_000_000  # characters that they write in one document
NESTING = 100  # brackets, fractions and powers inside each other
FUNCTION_NESTING = 6  # roots and functions inside each other
DIMENSION = 10_000
DEGREE = 10_000
TERMS = 2_000_000  # of a feature map, and of an expansion
DIGITS = 1_000  # of a numerator or a denominator
ROOT = 100  # the index of a root
WORK = 300_000_000  # digits written in the course of one expansion, as estimated beforehand
SYMBOLIC_TERMS = 20_000  # of an expansion, or of any working, that holds parameters or irrational numbers
THROUGH_TERMS = 250  # of a map for `through`, which FLINT then solves in about a second
THROUGH_IRRATIONAL_TERMS = 10  # where SymPy has to do the elimination
FACTS = 30  # about one conic; five are enough
DESCRIPTION = 5_000  # characters that give them
COUNT_DIGITS = 3_000  # of a price's count of terms; Python prints no integer past 4,300 digits
PRICE_ROWS = 2_000
INTERSECTION_DEGREE = 64  # the product of two curves' degrees, which bounds the number of their common points
INTERSECTION_DIGITS = 3_000  # of the coefficients of their resultant, as estimated beforehand
FIT_TERMS = 200_000
FIT_UNKNOWNS = 10_000  # the lesser of N and the number of terms; time goes as its cube
SELECT_DEGREE = 100
WRITTEN_OUT = 200_000  # numbers, letters and operations that vectors, matrices and sums come to
INVERSE_ROWS = 50  # of a matrix of rationals that is inverted
SYMBOLIC_INVERSE_ROWS = 4  # of any other, which is done by cofactors
KERNEL_TERMS = 5_000  # monomials of one point in a kernel
KERNEL_STEPS = 200_000  # of its elimination; one with irrational numbers counts as a hundred
REWRITTEN_ROOTS = 4  # roots and absolute values of the variables in one equation; each doubles the degree
REWRITTEN_DEGREE = 16  # of any polynomial on the way
REWRITTEN_UNKNOWNS = 6  # variables and parameters in the proof
EXCEPTIONS = 12  # points at which an equation and its polynomial may differ
SELECT_CANDIDATES = 1_000  # maps times penalties
SHATTER_POINTS = 100
SHATTER_TERMS = 500
SHATTER_IRRATIONAL_POINTS = 16  # where SymPy has to do the elimination
SIMULATE_COORDINATES = 20_000_000  # of one run's training points, and of its test points
SIMULATE_RUNS = 1_000_000
GAUSSIAN_DIMENSION = 50
GAUSSIAN_IRRATIONAL_DIMENSION = 4  # where SymPy has to invert the covariance
QUIZ_SHEET_BYTES = 100_000
QUIZ_EXERCISES = 50
QUIZ_VARIANTS = 2_000
QUIZ_QUESTIONS = 10_000  # variants times exercises
QUIZ_TEMPLATE = 2_000  # characters of a template, or of an exercise's wording
QUIZ_VALUES = 10_000  # from which one letter is drawn
QUIZ_DRAWS = 20_000  # that are tried for one exercise
QUIZ_TERMS = 36  # of an exercise's map, which allows Φ7 in the plane and Φ4 in space
KEY_BYTES = 50_000_000
RESPONSES_BYTES = 20_000_000
RESPONSES_ROWS = 50_000
ANSWER_LENGTH = 1_000  # characters of one answer in a class's responses
ANSWER_DEGREE = 12  # of such an answer or of a template, multiplied out, with each root counted as a letter
ANSWER_ROOTS = 6  # different roots and functions in it; each can double the work of proving two numbers equal
FIGURE_DIMENSION = 3
FIGURE_DEGREE = 100
FIGURE_SIZE = 5_000  # the degree times the number of terms; it allows all of Φ20 in the plane
FIGURE_CASES = 20  # five rows of four panels fill a page

# Past these a figure still comes, and says how it was made.

FIGURE_POINTS = 2_000  # more would be a blot, and would fill TeX's memory
FIGURE_EXACT_DEGREE = 10  # of a factor in the plane; beyond it, resultants take many seconds
FILE_BYTES = 1_000_000_000  # of a data file
COLUMNS = 20_000
WORKBOOK_BYTES = 50_000_000  # of its XML, which is about 350,000 rows of three numbers
SHEET_CELLS = 5_000_000  # from A1 to the last row and column

# A question past these is undecided. They count steps or sizes, so that an answer does not depend on the machine.

GENERATORS = 200  # variables, parameters and irrational numbers in one piece of working
RADICAND_DIGITS = 2_000  # SymPy tests each number under a root sign for being prime
TIED_VARIABLES = 200  # that cross terms join; their characteristic polynomial costs the fourth power of this
TIED_SYMBOLIC_VARIABLES = 8  # the same, with weights that are not rational
AXES_DIMENSION = 30  # for centres and axes, whose eigenvalues are roots of a polynomial of this degree
CASE_DEGREE = 40  # of a polynomial in the parameters
CASE_POLYNOMIALS = 40  # on whose signs the kind turns
CASE_PATHS = 3_000  # through the rule that names a quadric
SOLVER_QUERIES = 600
SOLVER_STEPS = 3_000_000  # of one query's last attempt
SOLVER_DEGREE = 12
COUNTED_POINTS = 16  # the product of two degrees, with a parameter; a larger resultant's discriminant takes seconds
NAMED_TERMS = 100_000  # of a score above degree 2
FACTORED_TERMS = 6_000  # FLINT factors a dense polynomial of this size in about a second
PROJECTION_DEGREE = 250  # of a resultant, which allows degree 16 in the plane
CELLS = 20_000  # into which a zero set cuts space
BASIS_POLYNOMIALS = 200  # of a Gröbner basis, on the way to a conic from facts
BASIS_TERMS = 500  # of each
BASIS_BITS = 20_000  # of a coefficient
SEPARATE_DEGREE = 200
SEPARATE_TERMS = 2_000
SEPARATE_ENTRIES = 100_000_000  # of Z
SEPARATE_UNKNOWNS = 200  # one exact step with more would outlast the budget
SEPARATE_WORK = 30_000_000_000  # operations on machine words, roughly
SHATTER_CASES = 1_500_000  # C(N − 1, rank − 1), which allows any 24 points
