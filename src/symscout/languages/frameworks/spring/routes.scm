; Interfaces are left out: with these annotations they are mostly HTTP clients.
(class_declaration
  (modifiers (annotation
    name: (_) @_name
    arguments: (annotation_argument_list [
      (string_literal) @path (identifier) @path (field_access) @path (binary_expression) @path
      (element_value_array_initializer) @path
      (element_value_pair key: (_) @_key value: (_) @path (#any-of? @_key "value" "path"))])))
  body: (_) @body
  (#eq? @_name "RequestMapping")) @route.router
(class_declaration body: (_) @body) @route.router

(class_body (method_declaration
  (modifiers (_ name: (_) @method) @route.endpoint)
  name: (_) @handler
  (#match? @method "^(Get|Post|Put|Patch|Delete)Mapping$")))
(class_body (method_declaration
  (modifiers (_ name: (_) @_name) @route.endpoint)
  name: (_) @handler
  (#eq? @_name "RequestMapping")))
(method_declaration
  (modifiers (_ name: (_) @_name) @route.socket)
  name: (_) @handler
  (#any-of? @_name "MessageMapping" "SubscribeMapping")
  (#set! method "EVENT"))

(annotation arguments: (_ (element_value_pair key: (_) @_key value: (_) @path)) (#any-of? @_key "value" "path")) @route.detail
(annotation arguments: (_ (element_value_pair key: (_) @_key value: (_) @method)) (#eq? @_key "method")) @route.detail
(annotation
  arguments: (_ [(string_literal) (identifier) (field_access) (binary_expression) (element_value_array_initializer)] @path)) @route.detail
