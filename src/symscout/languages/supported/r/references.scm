((call function: (identifier) @_loader arguments: (arguments . (argument value: [(identifier) (string)] @module))) @import.all
  (#any-of? @_loader "source" "library" "require"))

(argument name: (identifier) @ignore)
((argument name: (identifier) @_part value: [(identifier) @base (string (string_content) @base)])
  (#any-of? @_part "inherit" "contains"))
((argument name: (identifier) @_part value: (string (string_content) @reference.type))
  (#eq? @_part "contains"))
((call function: (identifier) @_maker arguments: (arguments . (argument value: (string (string_content) @reference.type))))
  (#eq? @_maker "new"))

((call function: (extract_operator lhs: (identifier) @type rhs: (identifier) @_new)) @expression.new
  (#eq? @_new "new"))
((extract_operator rhs: (identifier) @ignore) (#eq? @ignore "new"))
(call function: (identifier) @name) @reference.call
(call function: [
  (extract_operator lhs: (_) @receiver rhs: (identifier) @name)
  (namespace_operator lhs: (_) @receiver rhs: (identifier) @name)
]) @reference.call
(binary_operator operator: "special" @name @reference.call)
(binary_operator
  lhs: (extract_operator lhs: (_) @receiver rhs: (identifier) @name) @reference.write
  operator: ["<-" "="])
[
  (extract_operator lhs: (_) @receiver rhs: (identifier) @name)
  (namespace_operator lhs: (_) @receiver rhs: (identifier) @name)
] @reference.read
(namespace_operator lhs: (_) @module @expression.module)
(namespace_operator lhs: (_) @ignore)
(binary_operator lhs: (identifier) @reference.write operator: ["<-" "=" "<<-"])
(identifier) @reference.read

(parenthesized_expression body: (_) @value) @expression.same

(parameter name: (identifier) @name) @binding.parameter
(braced_expression
  (binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (_) @value) @binding.variable)
(program
  (binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (call) @value) @binding.variable)
(for_statement variable: (identifier) @name) @binding.variable
(function_definition body: (braced_expression (_) @result .))
