(call_expression function: (_) @_name (#match? @_name "^(express|require\\(.express.\\))$")) @route.router
([(call_expression function: (_) @_name) (new_expression constructor: (_) @_name)] @route.router
  (#match? @_name "^((express|require\\(.express.\\))\\.)?Router$")
  (#set! role "part"))
(formal_parameters
  (_) @name @route.router
  (#match? @name "^\\w+: *((express\\.)?(Express|Application|Router))\\b")
  (#set! role "part"))
