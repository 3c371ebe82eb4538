((method_invocation name: (_) @_name arguments: (_ . (class_literal (_) @type))) @expression.cast
  (#any-of? @_name "mock" "spy"))
((method_invocation name: (_) @_name arguments: (_ . (_) @value)) @expression.same
  (#any-of? @_name "verify" "spy"))
; `doThrow(error).when(mock).save()`, where a plain `when(call)` gives a stub.
((method_invocation object: (method_invocation) @_stub name: (_) @_name arguments: (_ . (_) @value .)) @expression.same
  (#match? @_stub "^(\\w+\\.)?(do|will)[A-Z]")
  (#any-of? @_name "when" "given"))
((method_invocation
  object: (method_invocation name: (_) @_then arguments: (_ . (_) @value .))
  name: (_) @_should) @expression.same
  (#eq? @_then "then")
  (#eq? @_should "should"))
