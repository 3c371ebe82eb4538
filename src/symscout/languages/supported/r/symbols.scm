(binary_operator
  lhs: [(identifier) (string)] @name
  operator: ["<-" "=" "<<-"]
  rhs: (function_definition body: (_) @body)) @definition.function

((binary_operator
  lhs: (identifier) @name
  operator: ["<-" "="]
  rhs: (call function: (_) @_maker arguments: (_) @body)) @definition.class
  (#match? @_maker "^(\\w+::)?(R6Class|setRefClass|setClass|new_class|ggproto)$"))
(program
  (call function: (_) @_maker arguments: (arguments . (argument value: (string (string_content) @name)))) @definition.class
  (#match? @_maker "^(\\w+::)?set(Ref)?Class(Union)?$"))

; The members of a class.
((argument
  name: (identifier) @_part
  value: (call arguments: (arguments
    (argument name: (_) @name value: (function_definition body: (_) @body)) @definition.method)))
  (#any-of? @_part "public" "private" "active" "methods"))
((argument
  name: (identifier) @_part
  value: (call arguments: (arguments (argument name: (_) @name) @definition.field)))
  (#any-of? @_part "public" "private" "fields" "slots" "representation"))
((argument name: (identifier) @_part value: (call arguments: (arguments (argument name: (_) @private))))
  (#eq? @_part "private"))
((argument name: (identifier) @_part value: (call arguments: (arguments (argument name: (_) @property))))
  (#eq? @_part "active"))
((call
  function: (identifier) @_maker
  arguments: (arguments (argument !name value: (call
    function: (identifier) @_list
    arguments: (arguments (argument name: (_) @name) @definition.field)))))
  (#eq? @_maker "setClass")
  (#eq? @_list "representation"))
((call
  function: (_) @_maker
  arguments: (arguments (argument name: (_) @name value: (function_definition body: (_) @body)) @definition.method))
  (#match? @_maker "^(\\w+::)?ggproto$"))

; Account$methods(deposit = function() ...)
((call
  function: (extract_operator lhs: (identifier) @container rhs: (identifier) @_adder)
  arguments: (arguments (argument name: (_) @name value: (function_definition body: (_) @body)) @definition.method))
  (#eq? @_adder "methods"))
; Account$set("public", "deposit", function() ...)
((call
  function: (extract_operator lhs: (identifier) @container rhs: (identifier) @_adder)
  arguments: (arguments
    . (argument) . (comma) . (argument value: (string (string_content) @name))
    (argument value: (function_definition body: (_) @body)))) @definition.method
  (#eq? @_adder "set"))

((call function: (_) @_maker arguments: (arguments . (argument value: (string (string_content) @name)))) @definition.function
  (#match? @_maker "^(\\w+::)?setGeneric$"))
((call
  function: (_) @_maker
  arguments: (arguments
    . (argument value: (string (string_content) @name))
    . (comma)
    . (argument value: [
      (string (string_content) @container)
      (call arguments: (arguments . (argument value: (string (string_content) @container))))
    ]))) @definition.method
  (#match? @_maker "^(\\w+::)?set(Replace)?Method$"))

((call
  function: (identifier) @_runner
  arguments: (arguments . (argument value: (string) @name) (argument value: (braced_expression) @body))) @definition.test
  (#any-of? @_runner "test_that" "describe" "it"))

(program (binary_operator lhs: (identifier) @name operator: ["<-" "="]) @definition.variable)

(function_definition) @scope
(comment) @comment
