(class
  name: [(constant) @name (scope_resolution scope: (_)? @container name: (_) @name)]
  body: (_)? @body) @definition.class
(module
  name: [(constant) @name (scope_resolution scope: (_)? @container name: (_) @name)]
  body: (_)? @body) @definition.module
(assignment
  left: (constant) @name
  right: (call receiver: (constant) @_maker method: (_) @_new block: (_)? @body)
  (#any-of? @_maker "Class" "Data" "Struct")
  (#any-of? @_new "new" "define")) @definition.class
(assignment left: (constant) @name @declarator) @definition.constant
(assignment left: (left_assignment_list (constant) @name @target)) @definition.constant
; Every name in `A = B = 1` has the whole statement.
(assignment right: (assignment) @wrapped) @wrapper

(program (method name: (_) @name body: (_)? @body) @definition.function)
(method name: (_) @name body: (_)? @body) @definition.method
(singleton_method name: (_) @name body: (_)? @body) @definition.method
(alias name: [(identifier) (setter) (simple_symbol)] @name) @definition.method
(call !receiver method: (_) @_alias arguments: (argument_list . (simple_symbol) @name)
  (#eq? @_alias "alias_method")) @definition.method
(call !receiver method: (_) @_define arguments: (argument_list . (simple_symbol) @name) block: (_)? @body
  (#any-of? @_define "define_method" "define_singleton_method") (#set! not-local)) @definition.method
(call !receiver method: (_) @_forward arguments: (argument_list . (_) (simple_symbol) @name @declarator)
  (#any-of? @_forward "def_delegators" "def_instance_delegators")) @definition.method
(call !receiver method: (_) @_forward arguments: (argument_list . (_) (simple_symbol) @name .)
  (#any-of? @_forward "def_delegator" "def_instance_delegator")) @definition.method
(call !receiver method: (_) @_attribute arguments: (argument_list [(simple_symbol) (string)] @name @declarator)
  (#match? @_attribute "^([cm]?attr_(reader|writer|accessor)|class_attribute)$")) @definition.field

(singleton_method object: [(self) (constant)] name: (_) @side.class)
(singleton_class) @side.class
(call method: (_) @_class (#any-of? @_class "class_methods" "define_singleton_method" "extend")) @side.class
(call !receiver method: (_) @_both (#match? @_both "^([cm]attr_(reader|writer|accessor)|class_attribute)$")) @side.both

(call
  method: (_) @_runner
  arguments: (argument_list . [(string) (constant) (scope_resolution) (simple_symbol)] @name)
  block: (_) @body
  (#match? @_runner "^(describe|context|feature|it|specify|scenario|test|shared_(examples(_for)?|context))$")
) @definition.test
(call !receiver method: (_) @_let arguments: (argument_list . (simple_symbol) @name) block: (_) @body
  (#any-of? @_let "let" "let!" "subject")) @definition.function

; Some blocks only go on with the body of the class or module around them.
(call method: (_) @_method block: (_) @scope.block
  (#not-match? @_method "^(included|class_methods|new|define)$"))
(call receiver: (_) @_maker method: (_) @_method block: (_) @scope.block
  (#eq? @_method "new")
  (#not-match? @_maker "^(Class|Struct)$"))
(lambda) @scope

(heredoc_beginning) @heredoc
(heredoc_body) @heredoc.body

((comment) @comment
  (#not-match? @comment "^# *(frozen_string_literal:|(en)?coding:|typed:|rubocop:|:nodoc:)"))

(call method: (_) @_private arguments: (argument_list [(method name: (_) @private) (singleton_method name: (_) @private)])
  (#any-of? @_private "private" "private_class_method"))
(body_statement
  (identifier) @_private
  .
  [(method) (singleton_method) (comment) (call) (assignment) (alias) (class) (module)]*
  .
  [(method name: (_) @private) (call method: (_) @_attribute arguments: (argument_list (simple_symbol) @private))]
  (#eq? @_private "private")
  (#match? @_attribute "^attr_(reader|writer|accessor)$"))

(class name: (constant) @test superclass: (superclass (_) @_base) (#match? @_base "(::Test|TestCase)$"))
