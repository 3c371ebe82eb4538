; Callbacks and validations call an instance's methods by their names.
(call !receiver method: (_) @_callback arguments: (argument_list (simple_symbol) @name @reference.call)
  (#match? @_callback "^(((prepend|append)_)?(before|after|around)_[a-z_]+|validates?|validates!|validates_(each|associated|[a-z]+_of)|layout)$")
  (#set! instance) (#set! symbol))
(call !receiver method: (_) @_names arguments: (argument_list (simple_symbol) @name @reference.value)
  (#match? @_names "^(skip_(before|after|around)_(action|filter)|helper_method|accepts_nested_attributes_for)$")
  (#set! instance) (#set! symbol))
(call !receiver method: (_) @_set arguments: (argument_list . (_) . (_) (simple_symbol) @name @reference.call)
  (#eq? @_set "set_callback") (#set! instance) (#set! symbol))
(pair
  key: (_) @_option
  value: [
    (simple_symbol) @name @reference.call
    (array (simple_symbol) @name @reference.call)
    (symbol_array (bare_symbol) @name @reference.call)
  ]
  (#match? @_option "^:?(if|unless|(before|after)_(add|remove))$") (#set! instance) (#set! symbol))
(call !receiver method: (_) @_macro arguments: (argument_list (pair key: (_) @_option value: (simple_symbol) @name @reference.read))
  (#match? @_macro "^(rescue_from|delegate|has_many|has_one)$") (#match? @_option "^:?(with|to|through)$")
  (#set! instance) (#set! symbol))
(call !receiver method: (_) @_macro arguments: (argument_list . (simple_symbol) @name @reference.read)
  (#eq? @_macro "delegate_missing_to") (#set! instance) (#set! symbol))

; With a prefix, a delegate has another name than the one that is written.
((call !receiver method: (_) @_macro arguments: (argument_list (simple_symbol) @name @declarator) @_arguments) @definition.method
  (#eq? @_macro "delegate") (#not-match? @_arguments "prefix(:| *=>)"))
(call !receiver method: (_) @_macro
  arguments: (argument_list (simple_symbol) @name @reference.call (pair key: (_) @_option value: (_) @receiver))
  (#eq? @_macro "delegate") (#match? @_option "^:?to$") (#set! symbol))
(call !receiver method: (_) @_macro arguments: (argument_list (simple_symbol) @name @value)
  (#eq? @_macro "delegate")) @binding.delegate

; A scope is a method of the class. The class stands for the relation that it gives.
(call !receiver method: (_) @_scope arguments: (argument_list . (simple_symbol) @name . [(lambda) (call) (identifier)] @body)
  (#eq? @_scope "scope")) @definition.method
(call !receiver method: (_) @_scope arguments: (argument_list . (simple_symbol) @side.class) (#eq? @_scope "scope"))
(call !receiver method: (_) @_scope arguments: (argument_list . (simple_symbol) @name) (#eq? @_scope "scope")) @binding.result

; An association is a method. Its class is given by `class_name`, else `source`, else its own name.
(call !receiver method: (_) @_macro arguments: (argument_list . (simple_symbol) @name)
  (#any-of? @_macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")) @definition.method
(pair key: (_) @_option value: [(string . (string_content) .) (simple_symbol)] @name @reference.type
  (#match? @_option "^:?(class_name|source_type)$") (#set! path) (#set! only "class"))
(call method: (_) @_macro arguments: (_ (pair key: (_) @_option value: (simple_symbol) @name @reference.type))
  (#any-of? @_macro "has_one" "has_many") (#match? @_option "^:?source$")
  (#set! symbol) (#set! singular) (#set! case "pascal") (#set! only "class"))
(call !receiver method: (_) @_one arguments: (argument_list . (simple_symbol) @name @reference.type) @_arguments
  (#any-of? @_one "belongs_to" "has_one") (#not-match? @_arguments "class_name|source|polymorphic")
  (#set! symbol) (#set! case "pascal") (#set! only "class"))
(call !receiver method: (_) @_many arguments: (argument_list . (simple_symbol) @name @reference.type) @_arguments
  (#any-of? @_many "has_many" "has_and_belongs_to_many") (#not-match? @_arguments "class_name|source")
  (#set! symbol) (#set! singular) (#set! case "pascal") (#set! only "class"))
(call method: (_) @_one arguments: (_ . (simple_symbol) @name (pair key: (_) @_option value: (_) @value))
  (#any-of? @_one "belongs_to" "has_one") (#match? @_option "^:?(class_name|source_type)$") (#set! each)) @binding.result
(call method: (_) @_many arguments: (_ . (simple_symbol) @name (pair key: (_) @_option value: (_) @value))
  (#any-of? @_many "has_many" "has_and_belongs_to_many") (#match? @_option "^:?(class_name|source_type)$")) @binding.result
(call method: (_) @_one arguments: (_ . (simple_symbol) @name (pair key: (_) @_option value: (_) @value))
  (#eq? @_one "has_one") (#match? @_option "^:?source$") (#set! each)) @binding.result
(call method: (_) @_many arguments: (_ . (simple_symbol) @name (pair key: (_) @_option value: (_) @value))
  (#eq? @_many "has_many") (#match? @_option "^:?source$")) @binding.result
(call method: (_) @_one arguments: (_ . (simple_symbol) @name @value)
  (#any-of? @_one "belongs_to" "has_one") (#set! each)) @binding.result
(call method: (_) @_many arguments: (_ . (simple_symbol) @name @value)
  (#any-of? @_many "has_many" "has_and_belongs_to_many")) @binding.result

; FactoryBot makes the model that a factory is named after.
(call !receiver method: (_) @_make arguments: (argument_list . (simple_symbol) @name @reference.type)
  (#any-of? @_make "build" "build_stubbed" "create") (#set! symbol) (#set! case "pascal") (#set! only "class"))
(call receiver: (constant) @_bot method: (_) @_make arguments: (argument_list . (simple_symbol) @name @reference.type)
  (#eq? @_bot "FactoryBot") (#any-of? @_make "build" "build_stubbed" "create")
  (#set! symbol) (#set! case "pascal") (#set! only "class"))
(call !receiver method: (_) @_make arguments: (argument_list . (simple_symbol) @value)
  (#any-of? @_make "build" "build_stubbed" "create")) @expression.element
(call receiver: (constant) @_bot method: (_) @_make arguments: (argument_list . (simple_symbol) @value)
  (#eq? @_bot "FactoryBot") (#any-of? @_make "build" "build_stubbed" "create")) @expression.element

; Finders give a record, and the other methods of a relation give a relation.
((call receiver: (_)? @receiver method: (_) @name) @expression.result
  (#match? @name "^(build|create!?|find|find_by(_[a-z_]+)?!?|(find_or_(create|initialize)|create_or_find|find_sole)_by!?|find_signed!?|first_or_(create|initialize)!?|(first|last|take)!|second|sole)$")
  (#set! element))
((call receiver: (_) @receiver method: (_) @name !arguments) @expression.result (#eq? @name "take") (#set! element))
((call receiver: (_)? @receiver method: (_) @name) @expression.result
  (#any-of? @name "all" "and" "distinct" "eager_load" "excluding" "find_each" "from" "group" "having" "includes" "joins"
    "left_joins" "left_outer_joins" "limit" "load" "lock" "merge" "missing" "none" "not" "offset" "or" "order" "page"
    "per" "preload" "readonly" "references" "reorder" "reverse_order" "rewhere" "strict_loading" "unscope" "unscoped" "where"))
(call receiver: (identifier) @name @expression.result (#any-of? @name "all" "unscoped"))
(call receiver: (_) @value method: (_) @_same (#any-of? @_same "presence" "reload")) @expression.same

; A job's class runs `perform` on an instance, and a mailer's class passes any call on to one.
(call receiver: (_) @receiver method: (_) @implied
  (#match? @implied "^perform_(later|now|async|in|at|bulk|inline|sync)$") (#set! names "perform") (#set! instance))
((call receiver: [(constant) (scope_resolution)] @receiver method: (_) @name) @expression.result
  (#any-of? @name "set" "with"))
((call receiver: (_) @receiver method: (identifier) @name) @reference.call
  (#match? @receiver "^[\\w:]*Mailer(\\s*\\.with\\b|$)") (#set! instance) (#set! symbol))
(call receiver: (call receiver: (_) @receiver method: (identifier) @name) @reference.call method: (_) @_deliver
  (#match? @_deliver "^deliver(_now|_later)?!?$") (#set! instance) (#set! symbol))
