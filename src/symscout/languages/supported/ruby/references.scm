(call receiver: [(constant) (scope_resolution) (self)] @type method: (_) @_new (#eq? @_new "new")) @expression.new
(call !receiver method: (_) @type (#eq? @type "new")) @expression.new
(singleton_method body: (body_statement (identifier) @type @expression.new) (#eq? @type "new"))
(call receiver: (_) method: (_) @ignore (#eq? @ignore "new"))
(call receiver: (_) @value method: (_) @_same (#any-of? @_same "class" "clone" "dup" "freeze" "tap")) @expression.same

([
  (assignment left: (call receiver: (_) @receiver method: (_) @name) @reference.write)
  (operator_assignment left: (call receiver: (_) @receiver method: (_) @name) @reference.write)
  (assignment left: [(instance_variable) (class_variable)] @name @reference.write)
  (operator_assignment left: [(instance_variable) (class_variable)] @name @reference.write)
])
; Without arguments, only what a name turns out to be tells a call from a read.
(call receiver: (_) @receiver method: (identifier) @name !arguments) @reference.read
(call receiver: (_) @receiver method: (identifier) @name) @reference.call
(call !receiver method: (identifier) @name) @reference.call
(scope_resolution scope: (_) @receiver name: (_) @name) @reference.read
(scope_resolution . "::" @receiver name: (_) @name) @reference.read
(scope_resolution . "::" @module @expression.module)
[(identifier) (constant) (instance_variable) (class_variable) (self)] @reference.read
(setter (identifier) @ignore)

[(parenthesized_statements (_) @value .) (assignment right: (_) @value) (operator_assignment operator: "||=" right: (_) @value)] @expression.same
(binary left: (_) @value operator: "||" right: (_) @value) @expression.either
(conditional consequence: (_) @value alternative: (_) @value) @expression.either
[(array) (string_array) (symbol_array)] @expression.builtin
((hash) @expression.builtin (#set! type "Hash"))
([(string) (heredoc_beginning)] @expression.builtin (#set! type "String"))
((regex) @expression.builtin (#set! type "Regexp"))
((nil) @expression.builtin (#set! type "null"))

(assignment left: [(identifier) (constant)] @name right: (_) @value) @binding.variable
(operator_assignment left: (identifier) @name operator: "||=" right: (_) @value) @binding.variable
(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value) @binding.attribute
(operator_assignment left: [(instance_variable) (class_variable)] @name right: (_) @value) @binding.attribute
(left_assignment_list (instance_variable) @name @binding.attribute)
(rescue exceptions: (exceptions . (_) @type .) variable: (_ (identifier) @name)) @binding.variable
[
  (left_assignment_list (identifier) @name)
  (destructured_left_assignment (identifier) @name)
  (rest_assignment (identifier) @name)
  (exception_variable (identifier) @name)
  (for pattern: (identifier) @name)
] @binding.variable
[
  (method_parameters (identifier) @name)
  (block_parameters (identifier) @name)
  (lambda_parameters (identifier) @name)
  (destructured_parameter (identifier) @name)
  (optional_parameter name: (_) @name @optional)
  (keyword_parameter name: (_) @name @optional)
  (block_parameter name: (_) @name @optional)
  (splat_parameter name: (_) @name @rest)
  (hash_splat_parameter name: (_) @name @rest)
] @binding.parameter

(return (argument_list . (_) @result .))
[(method body: (body_statement (_) @result .)) (singleton_method body: (body_statement (_) @result .))]
(call method: (_) @_let block: (_ body: (_ (_) @result .)) (#any-of? @_let "let" "let!" "subject"))

(superclass [(constant) (scope_resolution)] @base)
(assignment
  left: (constant)
  right: (call receiver: (_) @_maker arguments: (argument_list . (_) @base))
  (#eq? @_maker "Class"))
([
  (class body: (_ (call !receiver method: (_) @_mixin arguments: (_ [(constant) (scope_resolution)] @base))))
  (module body: (_ (call !receiver method: (_) @_mixin arguments: (_ [(constant) (scope_resolution)] @base))))
  (singleton_class body: (_ (call !receiver method: (_) @_mixin arguments: (_ [(constant) (scope_resolution)] @base))))
] (#any-of? @_mixin "include" "extend" "prepend"))

(call !receiver method: (_) @module (#eq? @module "require_relative")) @import.group
(call !receiver method: (_) @_require arguments: (argument_list (string . (string_content) @module .) .)
  (#any-of? @_require "require" "require_relative" "autoload")) @import.only

; Hooks that Ruby calls, and the method that `super` stands for.
(call method: (_) @implied arguments: (_ [(constant) (scope_resolution)] @receiver)
  (#eq? @implied "include") (#set! names "included append_features"))
(call method: (_) @implied arguments: (_ [(constant) (scope_resolution)] @receiver)
  (#eq? @implied "extend") (#set! names "extended extend_object"))
(call method: (_) @implied arguments: (_ [(constant) (scope_resolution)] @receiver)
  (#eq? @implied "prepend") (#set! names "prepended prepend_features"))
((superclass [(constant) (scope_resolution)] @receiver) @implied (#set! names "inherited"))
((super) @implied (#set! super) (#set! same-name))
