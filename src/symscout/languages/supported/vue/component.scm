; Shared with Svelte.
(script_element
  (start_tag) @_tag
  (raw_text) @injection
  (#match? @_tag "\\slang=[\"']?tsx")
  (#set! grammar "tsx"))
(script_element
  (start_tag) @_tag
  (raw_text) @injection
  (#match? @_tag "\\slang=[\"']?(ts|typescript)\\b")
  (#set! grammar "typescript"))
(script_element (raw_text) @injection (#set! grammar "javascript"))

; An element whose name is capitalised calls a component; any other is HTML.
([(start_tag (tag_name) @name) (self_closing_tag (tag_name) @name)] @reference.call
  (#match? @name "^[A-Z]\\w*$"))
