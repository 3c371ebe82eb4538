(variable_declarator name: (_) @name value: (_) @value) @route.variable

(annotation arguments: (_ (element_value_pair key: (_) @_key value: (_) @path)) (#any-of? @_key "value" "path")) @route.detail
(annotation arguments: (_ (element_value_pair key: (_) @_key value: (_) @method)) (#eq? @_key "method")) @route.detail
(annotation
  arguments: (_ [(string_literal) (identifier) (field_access) (binary_expression) (element_value_array_initializer)] @path)) @route.detail
