(type_alias_declaration name: (_) @name value: (union_type) @pattern) @union
[(union_type (_) @part) (parenthesized_type (_) @part) (generic_type name: (_) @part)] @pattern.either

(interface_declaration
  name: (_) @tag
  body: (_ (property_signature name: (_) @name type: (_ (literal_type) @value))))
(type_alias_declaration
  name: (_) @tag
  value: (object_type (property_signature name: (_) @name type: (_ (literal_type) @value))))
(union_type (object_type (property_signature name: (_) @name type: (_ (literal_type) @value))) @tag)
