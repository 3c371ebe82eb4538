"""Valid Java that the grammar does not know."""

from symscout.languages.gaps import TRIVIA, Gap

GAPS = (
    Gap(r"(?<=[\w>\]] )(@[\w.]++) *+(?=\.\.\.)"),
    Gap(r"\b(import module [\w.]++;)"),
    # A record pattern whose type is qualified.
    Gap(r"\b(?:instanceof|case) ((?:\w++\.)++)(?=[A-Z]\w*+\()"),
    # A call of another constructor that is not the first statement.
    Gap(rf"[;}}]{TRIVIA}(super|this)(?=\s*+\()", filler=b"x"),
)
