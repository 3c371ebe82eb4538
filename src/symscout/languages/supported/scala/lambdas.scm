; Lambdas, function types, and the declarations that give a lambda its type.
((lambda_expression parameters: [(identifier) (bindings) (wildcard)] @parameters (_) @value .) @expression.function
  (#set! counted))
(function_type parameter_types: (_) @parameters return_type: (_) @type) @expression.signature
(lambda_expression parameters: (bindings (binding name: (identifier) @name type: (_)? @type) @binding.parameter))
((lambda_expression parameters: (identifier) @name) @binding.variable (#set! implicit))
[(val_definition type: (_) @type value: (lambda_expression) @expected)
 (function_definition return_type: (_) @type body: (lambda_expression) @expected)]

; In `xs.map(_.size)` the brackets stand for the function. Only a placeholder that starts it is followed.
((call_expression arguments: (_ . [(field_expression) (call_expression) (infix_expression)] @value .) @expression.function)
  (#match? @value "^_[.]"))
((call_expression arguments: (_ . [(field_expression) (call_expression) (infix_expression)] @_body .) @expression.builtin)
  (#match? @_body "^_[.]") (#set! type "function"))
((call_expression arguments: (_ . [(field_expression) (call_expression) (infix_expression)] @_body .) @scope)
  (#match? @_body "^_[.]"))
((call_expression arguments: (_ . ["(" "{"] @binding.variable . [(field_expression) (call_expression) (infix_expression)] @_body .))
  (#match? @_body "^_[.]") (#set! name "_") (#set! implicit))
(call_expression
  arguments: (_
    . [
      (field_expression value: (wildcard) @reference.read)
      (call_expression function: (field_expression value: (wildcard) @reference.read))
      (field_expression value: (field_expression value: (wildcard) @reference.read))
      (call_expression function: (field_expression value: (field_expression value: (wildcard) @reference.read)))
      (infix_expression left: (field_expression value: (wildcard) @reference.read))
    ] .))
