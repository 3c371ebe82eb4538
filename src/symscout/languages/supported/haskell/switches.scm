([(case . (_) @value) (lambda_case)] @switch (#set! bare))
(alternative pattern: (_) @case)
(alternative (match (guards))) @guarded

(variable) @pattern.any
[
  (apply function: (_) @part)
  (record constructor: (_) @part)
  (parens (_) @part)
  (as pattern: (_) @part)
] @pattern.either
(tuple (_) @part) @pattern.nested
