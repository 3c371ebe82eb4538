([(class_declaration (modifiers (_ name: (_) @_name) @route.controller))
  (interface_declaration (modifiers (_ name: (_) @_name) @route.controller))]
  (#eq? @_name "RequestMapping"))
(class_declaration
  (modifiers (_ name: (_) @route.controller))
  (#any-of? @route.controller "Controller" "RestController")
  (#set! marks))

(method_declaration
  (modifiers (_ name: (_) @method) @route.action)
  (#match? @method "^(Get|Post|Put|Patch|Delete)Mapping$"))
(method_declaration (modifiers (_ name: (_) @_name) @route.action) (#eq? @_name "RequestMapping"))
(method_declaration
  (modifiers (_ name: (_) @_name) @route.socket)
  name: (_) @handler
  (#any-of? @_name "MessageMapping" "SubscribeMapping")
  (#set! method "EVENT") (#set! assumed))
