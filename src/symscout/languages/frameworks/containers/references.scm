; A container gives an instance of the class that it is asked for.
((function_call_expression
  function: [(name) @_helper (qualified_name (name) @_helper)]
  arguments: (arguments . (argument (class_constant_access_expression . (_) @type (name) @_class .)))) @expression.cast
  (#any-of? @_helper "app" "resolve") (#eq? @_class "class"))
([
  (member_call_expression object: (_) @_container name: (name) @_get
    arguments: (arguments . (argument (class_constant_access_expression . (_) @type (name) @_class .))))
  (scoped_call_expression scope: (_) @_container name: (name) @_get
    arguments: (arguments . (argument (class_constant_access_expression . (_) @type (name) @_class .))))
] @expression.cast
  (#any-of? @_get "get" "make" "makeWith" "resolve") (#eq? @_class "class")
  (#match? @_container "(?i)(container|\\b(app|application|c|di|laravel|services)|injector|locator|serviceManager|::getInstance)(\\(\\))?$"))
((subscript_expression . (_) @_container . (class_constant_access_expression . (_) @type (name) @_class .)) @expression.cast
  (#eq? @_class "class") (#match? @_container "(?i)(container|\\bapp)$"))
