; An element whose name is capitalised calls a component; any other is HTML.
([
  (jsx_opening_element name: (identifier) @name)
  (jsx_self_closing_element name: (identifier) @name)
] @reference.call (#match? @name "^[A-Z]"))
[
  (jsx_opening_element name: (member_expression object: (_) @receiver property: (_) @name))
  (jsx_self_closing_element name: (member_expression object: (_) @receiver property: (_) @name))
] @reference.call
([
  (jsx_opening_element name: (identifier) @ignore)
  (jsx_self_closing_element name: (identifier) @ignore)
  (jsx_closing_element name: (identifier) @ignore)
] (#match? @ignore "^[a-z]"))

; An attribute is a member of the component's first parameter.
([
  (jsx_opening_element
    name: (_) @value
    (jsx_attribute (property_identifier) @key (jsx_expression [(arrow_function) (function_expression)] @expected)))
  (jsx_self_closing_element
    name: (_) @value
    (jsx_attribute (property_identifier) @key (jsx_expression [(arrow_function) (function_expression)] @expected)))
] (#match? @value "^[A-Z]") (#set! first-parameter))
