; The template stands for the component, which is the file's default export.
(document
  (template_element . (start_tag) . (_) @body) @definition.function
  (#set! name "default"))
(document (template_element (start_tag) @public))

; `<price-tag>` is `PriceTag`. A single word is a component only if it is no element's name.
([(start_tag (tag_name) @name) (self_closing_tag (tag_name) @name)] @reference.call
  (#match? @name "^[a-z][\\w-]*$")
  (#not-match? @name "^(a|abbr|address|area|article|aside|audio|b|base|bd[io]|blockquote|body|br|button|canvas|caption|circle|cite|code|col|colgroup|component|data|datalist|dd|defs|del|desc|details|dfn|dialog|div|d[lt]|ellipse|em|embed|fieldset|figcaption|figure|filter|footer|form|g|h[1-6r]|head|header|hgroup|html|i|iframe|image|img|input|ins|kbd|label|legend|li|line|link|main|map|mark|marker|mask|math|menu|meta|meter|nav|noscript|object|[ou]l|optgroup|option|output|p|path|pattern|picture|polygon|polyline|pre|progress|q|r[pt]|rect|ruby|s|samp|script|search|section|select|slot|small|source|span|stop|strong|style|su[bp]|summary|svg|switch|symbol|table|tbody|t[dhr]|template|text|textarea|tfoot|thead|time|title|track|tspan|u|use|var|video|view|wbr)$")
  (#set! case "pascal"))

(interpolation (raw_text) @injection (#set! grammar "typescript") (#set! uses-only))
; A slot's value declares names instead of using them.
((directive_attribute (quoted_attribute_value (attribute_value) @injection)) @_directive
  (#not-match? @_directive "^(#|v-slot)")
  (#set! grammar "typescript")
  (#set! uses-only))
