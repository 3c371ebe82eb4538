(class_definition name: (identifier) @name body: (block) @body) @definition.class
(function_definition name: (identifier) @name body: (block) @body) @definition.function
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @definition.type
(assignment left: (identifier) @name @declarator) @definition.variable
(assignment
  left: [(pattern_list (identifier) @name @target) (tuple_pattern (identifier) @name @target)]) @definition.variable
; Every name in `a = b = 1` has the whole statement.
(assignment right: (assignment) @wrapped) @wrapper

; What a script sets up for itself is not part of the module.
(if_statement
  condition: (comparison_operator . (identifier) @_name (string (string_content) @_main))
  consequence: (block) @scope.block
  (#eq? @_name "__name__")
  (#eq? @_main "__main__"))

(comment) @comment
(decorator) @decorator
(module . (comment)* . (string) @doc)
(function_definition body: (block . (string) @doc))
(class_definition body: (block . (string) @doc))

((decorator [(identifier) @_name (attribute attribute: (identifier) @_name)]) @stub
  (#eq? @_name "overload"))

(module
  (assignment left: (identifier) @_all right: (_ (string (string_content) @export)))
  (#eq? @_all "__all__"))

(class_definition
  name: (identifier) @test
  superclasses: (argument_list [(identifier) @_base (attribute attribute: (identifier) @_base)])
  (#match? @_base "TestCase$"))

; Outside a test file, `test_connection(host)` is ordinary code; a test takes no arguments.
(module
  (function_definition name: (identifier) @test parameters: (parameters) @_parameters)
  (#match? @test "^test_")
  (#eq? @_parameters "()"))

((decorator) @test (#match? @test "^@pytest\\.(fixture|mark)"))
