"""The Semble suite by language as an SVG: our figure and Semble's, joined by a line."""

from collections.abc import Sequence
from html import escape

from benchmarks.ranking_report import PUBLISHED, Outcome, averages, grouped

_LEFT, _WIDTH, _TOP, _ROW = 100, 520, 56, 20
_OURS, _THEIRS, _INK = "#1f6feb", "#d97706", "#444"


def plot_languages(outcomes: Sequence[Outcome]) -> str:
    compared = [outcome for outcome in outcomes if outcome.corpus.published_ndcg10 is not None]
    figures = {name: averages(group) for name, group in grouped(compared, "language").items()}
    rows = sorted(((f["NDCG@10"], f[PUBLISHED], name) for name, f in figures.items()), reverse=True)
    first_tick = int(20 * min((min(row[:2]) for row in rows), default=0))
    bottom = _TOP + _ROW * len(rows)

    def x(figure: float) -> float:
        return round(_LEFT + _WIDTH * (20 * figure - first_tick) / (20 - first_tick or 1), 1)

    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        _text(12, 24, "NDCG@10 by language", "start"),
        _dot(260, 20, _OURS) + _text(270, 24, "symscout, cross-validated", "start"),
        _dot(470, 20, _THEIRS) + _text(480, 24, "Semble, published", "start"),
    ]
    for tick in (step / 20 for step in range(first_tick, 21)):
        parts.append(f'<path d="M{x(tick)} {_TOP - 12}V{bottom - 6}" stroke="#e5e5e5"/>')
        parts.append(_text(x(tick), bottom + 10, f"{tick:.2f}", "middle"))
    for number, (ours, theirs, language) in enumerate(rows):
        y = _TOP + number * _ROW
        parts.append(_text(_LEFT - 12, y + 4, language, "end"))
        parts.append(f'<path d="M{x(theirs)} {y}H{x(ours)}" stroke="#aaa" stroke-width="2"/>')
        parts.append(_dot(x(theirs), y, _THEIRS) + _dot(x(ours), y, _OURS))
    size = f'width="{_LEFT + _WIDTH + 30}" height="{bottom + 24}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])


def _dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="5" fill="{colour}"/>'


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{_INK}">{escape(text)}</text>'
