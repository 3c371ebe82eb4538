"""Valid Java that the grammar does not know."""

from symscout.languages.gaps import Gap

GAPS = (
    Gap(r"(?<=[\w>\]] )(@[\w.]++) *+(?=\.\.\.)"),
    Gap(r"\b(import module [\w.]++;)"),
    # A record pattern whose type is qualified.
    Gap(r"\b(?:instanceof|case) ((?:\w++\.)++)(?=[A-Z]\w*+\()"),
)
