; A wrapped component stands for the one inside.
((call_expression
  function: (_) @_wrapper
  arguments: (arguments . [(identifier) (member_expression) (call_expression)] @value)) @expression.same
  (#match? @_wrapper "^(\\w+\\.)?(memo|forwardRef|observer|styled)$|^(\\w+\\.)?with[A-Z]\\w*(\\(|$)|^(connect|compose|inject)[(<]|^Object\\.assign$")
  (#match? @value "^(\\w+\\.)*([A-Z]\\w*[a-z]\\w*$|\\w+[(<])"))
((call_expression function: (_) @_wrapper arguments: (arguments . (identifier) @value)) @expression.same
  (#match? @_wrapper "^(React\\.)?useCallback$"))
((call_expression function: (_) @_wrapper arguments: (arguments . (function_expression name: (_) @value))) @expression.same
  (#match? @_wrapper "(^|\\.)(memo|forwardRef|observer|with[A-Z]\\w*)$"))
((call_expression
  function: [(call_expression) @value (member_expression object: (call_expression) @value)]) @expression.same
  (#match? @value "^styled\\("))

; A lazy one stands for what its loader gives.
((call_expression
  function: (_) @_lazy
  arguments: (arguments
    . (arrow_function
      body: [
        (call_expression function: (import)) @value
        (await_expression (call_expression function: (import)) @value)
        (statement_block (return_statement (call_expression function: (import)) @value))
      ]))) @expression.same
  (#match? @_lazy "^(React\\.)?(lazy\\w*|dynamic|loadable|defineAsyncComponent)$") (#set! member "default"))
((call_expression
  function: (_) @_lazy
  arguments: (arguments
    . (arrow_function
      body: [
        (member_expression) @value
        (parenthesized_expression (object (pair value: (member_expression) @value)))
        (call_expression
          arguments: (arguments
            . (arrow_function
              body: [(member_expression) @value (parenthesized_expression (object (pair value: (_) @value)))])))
      ]))) @expression.same
  (#match? @_lazy "^(React\\.)?(lazy\\w*|dynamic|loadable|defineAsyncComponent)$"))

; A function that is written inside its wrappers.
(variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: (_) @_wrapper
    arguments: (arguments
      . [
        (arrow_function body: (_) @body)
        (function_expression body: (_) @body)
        (call_expression arguments: (arguments . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
      ]))
  (#match? @_wrapper "(^|\\.)(memo|forwardRef|observer|with[A-Z]\\w*)$") (#match? @name "^[A-Z]")) @definition.function
(export_statement
  value: (call_expression
    function: (_) @_wrapper
    arguments: (arguments
      . [
        (function_expression name: (_) @name body: (_) @body)
        (call_expression arguments: (arguments . (function_expression name: (_) @name body: (_) @body)))
      ]))
  (#match? @_wrapper "(^|\\.)(memo|forwardRef|observer|with[A-Z]\\w*)$")) @definition.function
(export_statement
  value: (call_expression
    function: (_) @_wrapper
    arguments: (arguments
      . [
        (arrow_function body: (_) @body)
        (function_expression !name body: (_) @body)
        (call_expression
          arguments: (arguments . [(arrow_function body: (_) @body) (function_expression !name body: (_) @body)]))
      ]))
  (#match? @_wrapper "(^|\\.)(memo|forwardRef|observer|with[A-Z]\\w*)$") (#set! name "default")) @definition.function

; A compound component has its parts as properties.
(variable_declarator
  name: (identifier) @receiver
  value: (call_expression
    function: (_) @_assign
    arguments: (arguments
      (object
        [(shorthand_property_identifier) @name @value (pair key: (property_identifier) @name value: (identifier) @value)] @binding.property)))
  (#eq? @_assign "Object.assign"))
