; A store stands for its state, however many middlewares lie around the function that makes that.
((variable_declarator value: (call_expression function: (_) @_create) @expression.own)
  (#match? @_create "^create(Store|WithEqualityFn)?(<|\\(|$)"))
((call_expression function: (_) @_wrap arguments: (arguments . (_) @value)) @expression.same
  (#eq? @_wrap "createSelectors"))
((arrow_function parameters: (_ . (_) . [(identifier) @name @value (_ . (identifier) @name @value .)] @binding.parameter) @_set)
  (#eq? @name "get")
  (#match? @_set "^\\(?\\s*(_?set\\b|\\.\\.\\.)"))
((arrow_function parameters: (_ [(identifier) @expression.own (_ . (identifier) @expression.own .)]) @_set)
  (#eq? @expression.own "get")
  (#match? @_set "^\\(?\\s*(_?set\\b|\\.\\.\\.)"))

(arrow_function
  [parameters: (_) @_set parameter: (_) @_set]
  body: [
    (parenthesized_expression (object
      (pair key: (property_identifier) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @definition.method))
    (statement_block (return_statement (object
      (pair key: (property_identifier) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @definition.method)))
  ]
  (#match? @_set "^\\(?\\s*(_?set\\b|\\.\\.\\.)"))
(arrow_function
  [parameters: (_) @_set parameter: (_) @_set]
  body: [
    (parenthesized_expression (object [(pair key: (property_identifier) @member) (method_definition name: (_) @member)]))
    (statement_block (return_statement (object [(pair key: (property_identifier) @member) (method_definition name: (_) @member)])))
  ]
  (#match? @_set "^\\(?\\s*(_?set\\b|\\.\\.\\.)"))
(arrow_function
  [parameters: (_) @_set parameter: (_) @_set]
  body: [
    (parenthesized_expression (object (spread_element (call_expression function: (identifier) @mixin))))
    (statement_block (return_statement (object (spread_element (call_expression function: (identifier) @mixin)))))
  ]
  (#match? @_set "^\\(?\\s*(_?set\\b|\\.\\.\\.)"))

; A store that is changed only from outside takes no `set`.
((call_expression
  function: (_) @_create
  arguments: (arguments
    . (arrow_function
      body: (parenthesized_expression
        (object (pair key: (property_identifier) @name value: (arrow_function body: (_) @body)) @definition.method)))))
  (#match? @_create "^create(Store)?(<|\\(|$)"))
((call_expression
  function: (_) @_create
  arguments: (arguments
    . (arrow_function
      body: (parenthesized_expression
        (object [(pair key: (property_identifier) @member) (method_definition name: (_) @member)])))))
  (#match? @_create "^create(Store)?(<|\\(|$)"))
