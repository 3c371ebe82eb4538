; `name(...)` makes a closure, and calls nothing.
[
  (function_call_expression function: (name) @name arguments: (arguments (variadic_placeholder)))
  (member_call_expression object: (_) @receiver name: (name) @name arguments: (arguments (variadic_placeholder)))
  (scoped_call_expression scope: (_) @receiver name: (name) @name arguments: (arguments (variadic_placeholder)))
] @reference.value

; `[$object, 'method']` and `[Name::class, 'method']`: two items, with no keys.
((array_creation_expression
  . (array_element_initializer . (_) @receiver .)
  . (array_element_initializer
    [(string . (string_content) @name @reference.value .) (encapsed_string . (string_content) @name @reference.value .)])) @_pair
  (#match? @_pair "^(\\[|array\\s*\\()(?:[^,(=]|\\([^()]*\\))*,\\s*['\"]\\w+['\"]\\s*(,\\s*)?[\\])]$")
  (#set! only "method"))
; A class in a string is told from other words by its namespace, or by being passed to a function.
((array_creation_expression . (array_element_initializer . (string) @name @reference.type .)) @_pair
  (#match? @_pair "^(\\[|array\\s*\\()\\s*'\\\\*(\\w+\\\\+)+\\w+',\\s*'\\w+'\\s*[\\])]$")
  (#set! path) (#set! only "class"))
(function_call_expression function: (name) @_takes
  arguments: (arguments (argument (array_creation_expression . (array_element_initializer . (string) @name @reference.type .)) @_pair))
  (#match? @_takes "^(add_|remove_|register_|set_|call_user_func|array_map|u[ak]?sort|spl_autoload)")
  (#match? @_pair "^(\\[|array\\s*\\()\\s*'[A-Z]\\w*',\\s*'[a-z_]\\w*'\\s*[\\])]$")
  (#set! path) (#set! only "class"))

; `'Name::method'`, `'Name@method'` and `Name::class . '@method'`.
([(string) (encapsed_string)] @name @reference.value
  (#match? @name "^.\\\\*(\\w+\\\\+)*[A-Z]\\w*(::|@)\\w+.$") (#set! path) (#set! only "method"))
(binary_expression left: (class_constant_access_expression) @receiver operator: "."
  right: [(string) (encapsed_string)] @name @reference.value
  (#match? @name "^.(::|@)\\w+.$") (#set! path) (#set! only "method"))

; A function's name, where a function of PHP or WordPress takes a callback.
(function_call_expression
  function: [(name) @_takes (qualified_name (name) @_takes)]
  arguments: (arguments . (argument [(string) (encapsed_string)] @name @reference.value))
  (#any-of? @_takes "array_map" "call_user_func" "call_user_func_array" "forward_static_call" "function_exists"
    "header_register_callback" "is_callable" "ob_start" "register_shutdown_function" "register_tick_function"
    "set_error_handler" "set_exception_handler" "spl_autoload_register")
  (#match? @name "^.[\\w\\\\]+.$") (#set! path) (#set! only "function"))
(function_call_expression
  function: [(name) @_takes (qualified_name (name) @_takes)]
  arguments: (arguments . (argument) . (argument [(string) (encapsed_string)] @name @reference.value))
  (#match? @_takes "^(array_(all|any|filter|find|find_key|reduce|walk|walk_recursive)|u[ak]?sort|iterator_apply|pcntl_signal|preg_replace_callback|(add|has|remove)_(action|filter)|add_shortcode|register_(activation|deactivation|uninstall)_hook)$")
  (#match? @name "^.[\\w\\\\]+.$") (#set! path) (#set! only "function"))
(scoped_call_expression name: (name) @_takes
  arguments: (arguments . (argument [(string) (encapsed_string)] @name @reference.value))
  (#eq? @_takes "fromCallable") (#match? @name "^.[\\w\\\\]+.$") (#set! path) (#set! only "function"))

; Calling an object runs its `__invoke`.
(function_call_expression
  function: [(variable_name) (parenthesized_expression) (function_call_expression) (member_call_expression)] @receiver
  arguments: (arguments) @implied
  (#set! names "__invoke"))
