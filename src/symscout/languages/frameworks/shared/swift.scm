(property_declaration name: (_) @name value: (_) @value) @route.variable
(try_expression expr: (_) @value) @route.same
(call_expression . (_) @value) @route.call
(lambda_literal (lambda_function_type (_ . (lambda_parameter) @value))) @route.function
(lambda_literal) @route.function
(lambda_function_type (_ . (lambda_parameter) @name @route.router) (#set! role "tentative"))
