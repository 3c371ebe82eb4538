([(class_declaration (modifiers (annotation (constructor_invocation (user_type) @_name)) @route.controller))
  (object_declaration (modifiers (annotation (constructor_invocation (user_type) @_name)) @route.controller))]
  (#match? @_name "(^|\\.)Path$"))
(annotation
  (constructor_invocation (user_type) @_name)
  (#match? @_name "(^|\\.)ApplicationPath$")
  (#set! effect "prefix")) @route.convention

(function_declaration
  (modifiers (annotation (user_type) @method) @route.action)
  (#match? @method "(^|\\.)(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$"))
; A method with a path and no verb hands the rest of the path to the class that it returns.
(function_declaration
  (modifiers (annotation (constructor_invocation (user_type) @_name)) @route.action)
  (function_value_parameters) . (user_type)? @child
  (#match? @_name "(^|\\.)Path$"))
