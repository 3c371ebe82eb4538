; The template stands for the component, which is the file's default export.
(document
  (template_element . (start_tag) . (_) @body) @definition.function
  (#set! name "default"))
(document (template_element (start_tag) @public))

(interpolation (raw_text) @injection (#set! grammar "typescript") (#set! uses-only))
; A slot's value declares names instead of using them.
((directive_attribute (quoted_attribute_value (attribute_value) @injection)) @_directive
  (#not-match? @_directive "^(#|v-slot)")
  (#set! grammar "typescript")
  (#set! uses-only))
