; Shared with TypeScript.
(function_declaration name: (identifier) @name body: (_) @body) @definition.function
(generator_function_declaration name: (identifier) @name body: (_) @body) @definition.function
(class_declaration name: (_) @name body: (_) @body) @definition.class
(method_definition name: (_) @name body: (_) @body) @definition.method

(variable_declarator
  name: (identifier) @name
  value: [
    (arrow_function body: (_) @body)
    (function_expression body: (_) @body)
    (generator_function body: (_) @body)
  ]) @definition.function
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @definition.class

; A component or handler handed straight to a wrapper is still a function.
(variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) @_wrapper (member_expression property: (_) @_wrapper)]
    arguments: (arguments . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
  (#any-of? @_wrapper "memo" "forwardRef" "useCallback" "debounce" "throttle" "memoize" "once")) @definition.function

; `const fs = require("fs")` is an import, not a symbol.
(variable_declarator
  name: (identifier) @name
  value: (_) @_value
  (#not-match? @_value "^require\\([^()]*\\)(\\.\\w+)?$")) @definition.variable
(variable_declarator name: (identifier) @name !value) @definition.variable
; What is taken out of a pattern would go to its `...rest`.
(export_statement
  declaration: (_
    (variable_declarator
      name: (object_pattern
        [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)] @target
        (rest_pattern)))
    @definition.variable))
(export_statement
  declaration: (_
    (variable_declarator
      name: (object_pattern
        [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)] @declarator))
    @definition.variable))

(pair
  key: [(property_identifier) (string)] @name
  value: [
    (arrow_function body: (statement_block) @body)
    (function_expression body: (_) @body)
  ]) @definition.method

(export_statement
  value: [(function_expression !name body: (_) @body) (arrow_function body: (_) @body)]
  (#set! name "default")) @definition.function
(export_statement value: (class !name body: (_) @body) (#set! name "default")) @definition.class

; CommonJS exports, and methods assigned to a prototype or an object.
(assignment_expression
  left: (member_expression) @_target
  right: (function_expression name: (identifier) @name body: (_) @body)
  (#eq? @_target "module.exports")) @definition.function
(assignment_expression
  left: (member_expression) @_target
  right: (class name: (_) @name body: (_) @body)
  (#eq? @_target "module.exports")) @definition.class
(assignment_expression
  left: (member_expression) @_target
  right: [(function_expression !name body: (_) @body) (arrow_function body: (_) @body)]
  (#eq? @_target "module.exports")
  (#set! name "default")) @definition.function
(assignment_expression
  left: (member_expression object: (_) @_object property: (property_identifier) @name)
  right: [(function_expression body: (_) @body) (arrow_function body: (_) @body)]
  (#any-of? @_object "exports" "module.exports")) @definition.function
(assignment_expression
  left: (member_expression
    object: (member_expression object: (identifier) @container property: (_) @_prototype)
    property: (property_identifier) @name)
  right: [(function_expression body: (_) @body) (arrow_function body: (_) @body)]
  (#eq? @_prototype "prototype")) @definition.method
(program
  (expression_statement
    (assignment_expression
      left: (member_expression object: (identifier) @container property: (property_identifier) @name)
      right: [(function_expression body: (_) @body) (arrow_function body: (_) @body)]) @definition.method)
  (#not-match? @container "^(module|exports)$"))
; A bare name or a `require` only passes on what is defined elsewhere.
(assignment_expression
  left: (member_expression object: (_) @_object property: (property_identifier) @name)
  right: (_) @_value
  (#any-of? @_object "exports" "module.exports")
  (#not-match? @_value "^(require\\(|exports\\.|void 0|[A-Za-z_$][\\w$.]*$)")) @definition.variable

(call_expression
  function: [
    (identifier) @_runner
    (member_expression object: (identifier) @_runner)
    (call_expression function: (member_expression object: (identifier) @_runner))
  ]
  arguments: (arguments
    . [(string) (template_string)] @name
    [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
  (#any-of? @_runner "describe" "it" "test" "suite")) @definition.test

(export_statement declaration: (_) @wrapped) @wrapper
(lexical_declaration . (variable_declarator) @wrapped .) @wrapper
(variable_declaration . (variable_declarator) @wrapped .) @wrapper

[(arrow_function) (function_expression) (generator_function) (class_static_block)] @scope
(if_statement (statement_block) @scope.block)
(else_clause (statement_block) @scope.block)
[(for_statement) (for_in_statement) (while_statement) (do_statement) (switch_body)] @scope.block
[(try_statement) (catch_clause)] @scope.block

(method_definition "static" name: (_) @side.class)

(comment) @comment
(decorator) @decorator

(export_statement "export" @public)
(export_statement declaration: (_ (variable_declarator name: (identifier) @public)))
(export_statement (export_clause (export_specifier name: (identifier) @export)) !source)
(export_statement value: (identifier) @export)
(method_definition name: (private_property_identifier) @private)

((assignment_expression left: (member_expression) @public)
  (#match? @public "^(module\\.)?exports\\b"))
(assignment_expression
  left: (member_expression) @_target
  right: [
    (identifier) @export
    (object [(shorthand_property_identifier) @export (pair value: (identifier) @export)])
  ]
  (#match? @_target "^(module\\.)?exports\\b"))
(assignment_expression
  left: (member_expression) @_target
  right: (object [(method_definition name: (_) @public) (pair key: (_) @public)])
  (#eq? @_target "module.exports"))
(export_statement value: (object [(method_definition name: (_) @public) (pair key: (_) @public)]))
