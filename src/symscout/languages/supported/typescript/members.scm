; An object type's members belong to the alias, variable or field whose type it is a part of.
; They come after the patterns that define those.
((object_type (property_signature name: (_) @name) @definition.field)
  (#set! through "object_type type_annotation intersection_type conditional_type parenthesized_type"))
((object_type (method_signature name: (_) @name) @definition.method)
  (#set! through "object_type type_annotation intersection_type conditional_type parenthesized_type"))
