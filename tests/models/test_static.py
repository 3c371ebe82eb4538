"""The bundled embedder finds the pieces that its tokenizer would, without asking it each time."""

import numpy as np
import pytest
from tokenizers import Tokenizer

from symscout.models import static


@pytest.mark.parametrize(
    "text",
    [
        "def parseHTTPResponse(self, userIDs, MAX_SIZE): return toURLs2(xY, IPv6Address)",
        "größeBerechnen ÉtéChaud naïve—“quoted”Text",
        "Привет 価格get計算 ελληνικά Ångström",
        "zqxjkvwzqxjkvw I a Zz",
    ],
)
def test_pieces_are_those_of_the_tokenizer(text):
    embedder = static.bundled_embedder()
    tokenizer = Tokenizer.from_file(str(static._BUNDLED_FOLDER / "tokenizer.json"))
    pieces = b"".join(map(embedder._pieces_of_run, static._LETTERS.runs(text)))
    expected = tokenizer.encode(text, add_special_tokens=False).ids
    assert np.frombuffer(pieces, np.int32).tolist() == expected
