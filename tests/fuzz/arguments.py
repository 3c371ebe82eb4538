"""Arguments drawn from a JSON schema: mostly ones that a repository can answer, some hostile."""

from typing import NamedTuple

ODD_TEXTS = [
    "",
    " ",
    "\n",
    "\0",
    "\ud800",
    "*",
    "**",
    "[",
    "(",
    "\\",
    "'\"",
    "%s",
    "{0}",
    "-x",
    ",",
]
ODD_TEXTS += [
    ".",
    "..",
    "/",
    "./",
    "~",
    "~nobody-",
    "~\0",
    "/\ud800",
    "::",
    ":",
    ":0",
    ":-1",
    "#2",
    "é",
    "İ",
    "🙂",
    "²",
    "٣",
    "a" * 300,
]
ODD_TEXTS += [":" + "9" * 30, ":" + "9" * 5000, ":3-1", "[]", "[1]", "{}", "null", "[z-a]", "(?P<"]
ODD_NUMBERS = [-1, 0, 1, 2, 3, 0.5, 2**31, 2**63, 10**30, 1e308]
ODD_VALUES = [None, True, [], [[]], {}, {"a": 1}, [None], float("nan"), *ODD_NUMBERS, *ODD_TEXTS]
REFS = ["HEAD", "HEAD~1", "HEAD^!", "HEAD~1..HEAD", "...", "3d", "9999y", "0001-01-01", "today"]
SOURCES = ["def f():\n    return 1", "X = 1", "return", "}", "\tpass\r\n", "class A {}", "self"]
QUESTIONS = [
    "{}",
    "who calls {}",
    "how does {} reach {}",
    "what breaks if I change {}",
    "{} and {}",
]
QUESTIONS += ["where is {} set", "tests for {}", "what's in {}", "retry a failed delivery"]
# It would download a model.
_NEVER = {"rerank"}


class Vocabulary(NamedTuple):
    paths: list[str]
    # Rows of `outline`.
    symbols: list[dict]


class ArgumentGenerator:
    def __init__(self, chance, schemas, vocabulary):
        self._chance, self._schemas, self._known = chance, schemas, vocabulary

    def value(self, schema, name=""):
        chance = self._chance
        if name and chance.random() < 0.03:
            return chance.choice(ODD_VALUES)
        if "$ref" in schema:
            return self.value(self._schemas[schema["$ref"].rpartition("/")[2]], name)
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(chance.choice(options), name)
        if "enum" in schema or "const" in schema:
            return chance.choice(schema.get("enum") or [schema["const"]])
        return getattr(self, f"_{schema['type']}")(schema, name)

    def _object(self, schema, _):
        """The required arguments, the first of the others more often than not, and a few more."""
        fields = {k: v for k, v in schema["properties"].items() if k not in {*_NEVER, "repo"}}
        wanted = {
            *schema.get("required", ()),
            *self._chance.sample(["symbol", "path", "question"], 2),
        }
        return {
            name: self.value(field, name)
            for name, field in fields.items()
            if name in wanted or self._chance.random() < 0.2
        }

    def _array(self, schema, name):
        return [
            self.value(schema["items"], name) for _ in range(self._chance.choice([0, 1, 1, 1, 3]))
        ]

    def _null(self, *_):
        return None

    def _boolean(self, *_):
        return self._chance.random() < 0.5

    def _integer(self, schema, _):
        low, high = int(schema.get("minimum", 0)), int(schema.get("maximum", 10**30))
        return self._chance.choice([low, high, *(min(low + n, high) for n in (1, 2, 9, 200))])

    def _number(self, schema, _):
        low, high = schema.get("minimum", -1e308), schema.get("maximum", 1e308)
        return self._chance.choice([low, high, max(low, 0.5)])

    def _string(self, _, name):
        chance, text = self._chance, self._fitting(name)
        if chance.random() < 0.2:
            odd = chance.choice(ODD_TEXTS)
            return chance.choice([odd, odd + text, text + odd, text[: len(text) // 2] + odd])
        return text

    def _fitting(self, name):
        chance = self._chance
        row, path = chance.choice(self._known.symbols), chance.choice(self._known.paths)
        line = f"{row['path']}:{row['start_line']}"
        symbols = [row["id"], row["id"], row["id"], row["name"], row["qualified_name"], line]
        paths = [path, path, row["path"], path.rpartition("/")[0], "*.py", f"{line}-99"]
        question = chance.choice(QUESTIONS).format(*chance.choices(symbols + paths, k=2))
        by_names = {
            ("symbol", "ids"): symbols,
            ("path", "paths"): paths,
            ("ref", "since"): REFS,
            ("language",): ["python", row["language"]],
            ("query", "question", "task"): [question, row["name"]],
            ("find", "replace", "snippet"): [*SOURCES, row["name"], row["signature"]],
            ("source",): SOURCES + symbols,
            ("name", "new_name", "match", "regex"): [row["name"], "fresh", "self"],
        }
        fitting = (texts for names, texts in by_names.items() if name in names)
        return chance.choice(next(fitting, [*symbols, *paths, *REFS[:4], "all"]))
