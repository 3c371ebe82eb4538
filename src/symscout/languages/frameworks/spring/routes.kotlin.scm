(class_declaration
  (modifiers (annotation (constructor_invocation (user_type) @_name)) @route.controller)
  (#eq? @_name "RequestMapping"))
(class_declaration
  (modifiers (annotation [(user_type) @route.controller (constructor_invocation (user_type) @route.controller)]))
  (#any-of? @route.controller "Controller" "RestController")
  (#set! marks))

(function_declaration
  (modifiers (annotation [(user_type) @method (constructor_invocation (user_type) @method)]) @route.action)
  (#match? @method "^(Get|Post|Put|Patch|Delete)Mapping$"))
(function_declaration
  (modifiers (annotation [(user_type) @_name (constructor_invocation (user_type) @_name)]) @route.action)
  (#eq? @_name "RequestMapping"))
