; The tag of the instance's script stands for the component, which is the file's default export.
(document
  (script_element (start_tag) @definition.function)
  (#not-match? @definition.function "\\bmodule\\b")
  (#set! name "default"))
(document (script_element (start_tag) @public))

(snippet_statement (snippet_start_expr (snippet_name) @name) . (_) @body) @definition.function
(render_expr (snippet_name) @name) @reference.call

; The text after `as`, `then` and `catch` declares names instead of using them.
([
  (expression (raw_text_expr) @injection)
  (attribute_name (raw_text_expr) @injection)
  (if_start_expr (raw_text_expr) @injection)
  (else_if_expr (raw_text_expr) @injection)
  (key_start_expr (raw_text_expr) @injection)
  (html_expr (raw_text_expr) @injection)
  (const_expr (raw_text_expr) @injection)
  (render_expr (raw_text_expr) @injection)
  (raw_text_each) @injection
  (raw_text_await) @injection
]
  (#set! grammar "typescript")
  (#set! uses-only))
