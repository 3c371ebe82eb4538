; Lambdas, delegates, and the declarations that give a lambda its type.
(lambda_expression parameters: (_) @parameters body: [(block) (expression) @value]) @expression.function
(lambda_expression body: (block (return_statement (_) @result)))
(delegate_declaration type: (_) @type parameters: (_) @parameters) @expression.signature
(delegate_declaration) @callable
(delegate_declaration parameters: (_ (parameter type: (_) @value) @expression.same))

(variable_declaration type: (_) @type (variable_declarator (lambda_expression) @expected))
(assignment_expression left: (_) @value right: (lambda_expression) @expected)
([(return_statement (lambda_expression) @expected) (arrow_expression_clause (lambda_expression) @expected)] @within
  (#set! returned))
