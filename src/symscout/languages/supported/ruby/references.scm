(call receiver: [(constant) (scope_resolution)] @type method: (_) @_new (#eq? @_new "new")) @expression.new
(call !receiver method: (_) @type (#eq? @type "new")) @expression.new
([
  (body_statement (identifier) @type @expression.new)
  (method body: (identifier) @type @expression.new)
  (singleton_method body: (identifier) @type @expression.new)
  (call receiver: (identifier) @type @expression.new)
  (assignment right: (identifier) @type @expression.new)
  (operator_assignment right: (identifier) @type @expression.new)
] (#eq? @type "new"))
(call receiver: [(call) (identifier) (instance_variable) (self)] @receiver method: (_) @implied (#eq? @implied "new"))
(call receiver: (_) @value method: (_) @_new (#eq? @_new "new")) @expression.element
(call receiver: (_) method: (_) @ignore (#eq? @ignore "new"))
(call receiver: (_) @value method: (_) @_class (#eq? @_class "class")) @expression.class
(call receiver: (_) @value method: (_) @_same (#any-of? @_same "clone" "dup" "freeze" "itself" "tap")) @expression.same

; What a collection's methods give.
((element_reference object: (_) @receiver) @expression.result (#set! name "[]") (#set! element))
((call receiver: (_) @receiver method: (_) @name) @expression.result
  (#any-of? @name "detect" "find" "max_by" "min_by") (#set! element))
((call receiver: (_) @receiver method: (_) @name !arguments) @expression.result
  (#any-of? @name "first" "last" "max" "min" "pop" "sample" "shift") (#set! element))
((call receiver: (_) @receiver method: (_) @name) @expression.result
  (#any-of? @name "compact" "drop" "each" "filter" "find_all" "first" "last" "reject" "reverse" "sample" "select"
    "shuffle" "sort" "sort_by" "take" "to_a" "uniq"))

; Methods that are named by a symbol.
(call receiver: (_)? @receiver method: (_) @_send arguments: (argument_list . (simple_symbol) @name @reference.call)
  (#any-of? @_send "send" "__send__" "public_send" "try" "try!") (#set! symbol))
(call receiver: (_)? @receiver method: (_) @_send arguments: (argument_list . (string . (string_content) @name @reference.call .))
  (#any-of? @_send "send" "__send__" "public_send"))
(call method: (_) @_send arguments: (argument_list . (simple_symbol) @value)
  (#any-of? @_send "send" "__send__" "public_send" "try" "try!")) @expression.same
(call receiver: (_)? @receiver method: (_) @_take arguments: (argument_list . (simple_symbol) @name @reference.value)
  (#any-of? @_take "method" "public_method" "respond_to?" "enum_for" "to_enum") (#set! symbol))
(call receiver: (_) @value arguments: (argument_list (block_argument (simple_symbol)) @expression.element))
((block_argument (simple_symbol) @name @reference.call) @receiver (#set! symbol))

((alias alias: [(identifier) (setter) (simple_symbol)] @name @reference.value) (#set! instance) (#set! symbol))
(alias name: (_) @name alias: (_) @value) @binding.alias
(call !receiver method: (_) @_alias arguments: (argument_list . (_) . (simple_symbol) @name @reference.value)
  (#eq? @_alias "alias_method") (#set! instance) (#set! symbol))
(call !receiver method: (_) @_alias arguments: (argument_list . (simple_symbol) @name . (simple_symbol) @value)
  (#eq? @_alias "alias_method")) @binding.alias

(call !receiver method: (_) @_forward arguments: (argument_list . (simple_symbol) @name @reference.read)
  (#match? @_forward "^def_(instance_)?delegators?$") (#set! instance) (#set! symbol))
(call !receiver method: (_) @_forward arguments: (argument_list . (_) @receiver (simple_symbol) @name @reference.call)
  (#match? @_forward "^def_(instance_)?delegators$") (#set! symbol))
(call !receiver method: (_) @_forward arguments: (argument_list . (_) @receiver . (simple_symbol) @name @reference.call)
  (#match? @_forward "^def_(instance_)?delegator$") (#set! symbol))
(call !receiver method: (_) @_forward arguments: (argument_list . (_) . (simple_symbol) @value . (simple_symbol) @name)
  (#match? @_forward "^def_(instance_)?delegator$")) @binding.result
(call !receiver method: (_) @_forward arguments: (argument_list . (_) (simple_symbol) @name @value)
  (#match? @_forward "^def_(instance_)?delegators?$")) @binding.delegate

([
  (assignment left: (call receiver: (_) @receiver method: (_) @name) @reference.write)
  (operator_assignment left: (call receiver: (_) @receiver method: (_) @name) @reference.write)
  (assignment left: [(instance_variable) (class_variable)] @name @reference.write)
  (operator_assignment left: [(instance_variable) (class_variable)] @name @reference.write)
])
; Without arguments, only what a name turns out to be tells a call from a read.
(call receiver: (_) @receiver method: (identifier) @name !arguments) @reference.read
(call receiver: (_) @receiver method: (identifier) @name) @reference.call
(call receiver: (_) @receiver method: (constant) @name) @reference.call
(call !receiver method: [(identifier) (constant)] @name) @reference.call
(scope_resolution scope: (_) @receiver name: (_) @name) @reference.read
(scope_resolution . "::" @receiver name: (_) @name) @reference.read
(scope_resolution . "::" @module @expression.module)
[(identifier) (constant) (instance_variable) (class_variable) (self)] @reference.read
(setter (identifier) @ignore)

[(parenthesized_statements (_) @value .) (assignment right: (_) @value) (operator_assignment operator: "||=" right: (_) @value)] @expression.same
(binary left: (_) @value operator: "||" right: (_) @value) @expression.either
(conditional consequence: (_) @value alternative: (_) @value) @expression.either
[
  (if consequence: (_) @value alternative: (_)? @value)
  (unless consequence: (_) @value alternative: (_)? @value)
  (elsif consequence: (_) @value alternative: (_)? @value)
] @expression.either
[(then (_) @value .) (else (_) @value .) (begin (_) @value .) (begin (_) @value . [(rescue) (ensure)])] @expression.same
[(if_modifier body: (_) @value) (unless_modifier body: (_) @value) (binary operator: "&&" right: (_) @value)] @expression.same
[(array . (_)? @value) (string_array) (symbol_array)] @expression.builtin
(right_assignment_list) @expression.tuple
((hash) @expression.builtin (#set! type "Hash"))
([(string) (heredoc_beginning)] @expression.builtin (#set! type "String"))
((regex) @expression.builtin (#set! type "Regexp"))
((nil) @expression.builtin (#set! type "null"))

(assignment left: (identifier) @name right: (call block: (_) @body) @value) @binding.variable
(assignment left: [(identifier) (constant)] @name right: (_) @value) @binding.variable
(operator_assignment left: (identifier) @name operator: "||=" right: (_) @value) @binding.variable
(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value) @binding.attribute
(operator_assignment left: [(instance_variable) (class_variable)] @name right: (_) @value) @binding.attribute
(assignment left: (left_assignment_list (identifier) @name) @items right: (right_assignment_list) @value) @binding.variable
(assignment left: (left_assignment_list (instance_variable) @name) @items right: (right_assignment_list) @value) @binding.attribute
(left_assignment_list (instance_variable) @name @binding.attribute)
((for pattern: (identifier) @name value: (in (_) @value)) @binding.variable (#set! each))
(call receiver: (_) @value method: (_) @_each block: (_ parameters: (block_parameters . (identifier) @name @binding.variable .))
  (#match? @_each "^(each|find_each|reverse_each|(flat_|filter_)?map|collect|select|filter|reject|find|detect|find_all|count|sum|partition|uniq|[a-z]+_by|(all|any|none)[?])$")
  (#set! each))
(call receiver: (_) @value method: (_) @_each block: (_ parameters: (block_parameters . (identifier) @name @binding.variable))
  (#any-of? @_each "each_with_index" "each_with_object") (#set! each))
(call receiver: (_) @value method: (_) @_each block: (_ !parameters body: (_ . (call receiver: (identifier) @name @binding.variable)))
  (#any-of? @name "it" "_1") (#not-match? @_each "^(tap|then|yield_self)$") (#set! each))
(call receiver: (_) @value method: (_) @_self block: (_ parameters: (block_parameters . (identifier) @name @binding.variable))
  (#any-of? @_self "tap" "then" "yield_self"))
(call method: (_) @_suite arguments: (argument_list . [(constant) (scope_resolution)] @value) block: (_) @binding.variable
  (#eq? @_suite "describe") (#set! name "described_class"))
[
  (optional_parameter name: (_) @name @optional value: (call) @value)
  (keyword_parameter name: (_) @name @optional value: (call) @value)
] @binding.parameter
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
[
  (method body: [(body_statement (_) @result .) (call) @result (identifier) @result (instance_variable) @result (operator_assignment) @result])
  (singleton_method body: [(body_statement (_) @result .) (call) @result (identifier) @result (operator_assignment) @result])
  (method body: (body_statement (_) @result . [(rescue) (ensure)]))
  (singleton_method body: (body_statement (_) @result . [(rescue) (ensure)]))
]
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
(call method: (_) @_hook block: (_ body: (_ (call !receiver method: (_) @_mixin arguments: (_ [(constant) (scope_resolution)] @base))))
  (#eq? @_hook "included") (#any-of? @_mixin "include" "extend"))
(singleton_method name: (_) @_hook body: (_ (call receiver: (identifier) method: (_) @_mixin arguments: (_ [(constant) (scope_resolution)] @base)))
  (#eq? @_hook "included") (#any-of? @_mixin "include" "extend"))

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
(assignment left: (element_reference object: (_) @receiver "[" @implied) (#set! names "[]="))
(element_reference object: (_) @receiver "[" @implied (#set! names "[]"))
(binary left: (_) @receiver operator: "<<" @implied (#set! names "<<"))
((super) @implied (#set! super) (#set! same-name))
