([(class_declaration (modifiers (annotation name: (_) @_name) @route.controller))
  (interface_declaration (modifiers (annotation name: (_) @_name) @route.controller))
  (record_declaration (modifiers (annotation name: (_) @_name) @route.controller))]
  (#match? @_name "(^|\\.)Path$"))
(annotation name: (_) @_name (#match? @_name "(^|\\.)ApplicationPath$") (#set! effect "prefix")) @route.convention

(method_declaration
  (modifiers (_ name: (_) @method) @route.action)
  (#match? @method "(^|\\.)(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$"))
; A method with a path and no verb hands the rest of the path to the class that it returns.
(method_declaration
  (modifiers (annotation name: (_) @_name) @route.action)
  type: [(generic_type (type_arguments . (_) @child)) (type_identifier) @child (scoped_type_identifier) @child (void_type) (array_type) (integral_type) (boolean_type) (floating_point_type)]
  (#match? @_name "(^|\\.)Path$"))
