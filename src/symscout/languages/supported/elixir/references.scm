; Variables are never called by their bare names, so none needs to be bound.
; A pipe and a `do` block each add an argument.
(binary_operator
  left: (_) @argument
  operator: "|>"
  right: [
    (identifier) @name
    (call
      target: [(identifier) @name (dot left: (_) @receiver right: (identifier) @name)]
      (arguments)? @arguments
      (do_block)? @argument)
  ] @reference.call)
(unary_operator
  operator: "&"
  operand: (binary_operator
    left: [(identifier) @name (call target: (dot left: (_) @receiver right: (identifier) @name))] @reference.value
    operator: "/"
    right: (integer) @arity)
  (#match? @arity "^[0-9]{1,3}$"))
((dot left: (identifier) @_own right: (alias)) @module @expression.module (#eq? @_own "__MODULE__"))
(call
  target: (dot left: (identifier) @_own right: (identifier) @name)
  (arguments) @arguments
  (#eq? @_own "__MODULE__")) @reference.call
(call
  target: [(identifier) @name (dot left: (_) @receiver right: (identifier) @name)]
  (arguments) @arguments
  (do_block)? @argument
  (#not-match? @name "^(case|def|defimpl|defmacro|defmodule|defp|for|if|quote|unless|unquote|with)$")) @reference.call
(call target: (dot left: (alias) @receiver right: (identifier) @name)) @reference.call
(call target: (identifier) @name . (do_block) @argument) @reference.call
(unary_operator operator: "@" operand: (identifier)) @name @reference.read
(alias) @reference.type
(dot left: (atom) @expression.builtin (#set! type "erlang"))

(unary_operator operator: "@" operand: (call target: (identifier) @ignore))

; A function that is named by an atom after its module, with its arguments in a list.
(call
  target: [(identifier) @_apply (dot right: (identifier) @_apply)]
  (arguments (alias) @receiver . (atom) @name @reference.call . (list) @arguments .)
  (#any-of? @_apply "apply" "async" "spawn" "spawn_link" "spawn_monitor" "start" "start_child" "start_link")
  (#set! symbol) (#set! only "function"))
((tuple . (alias) @receiver . (atom) @name @reference.value . (list)) (#set! symbol) (#set! only "function"))

; A delegate calls the function of its own name, or the one after `as:`.
(call target: (identifier) @_keyword
  (arguments (keywords (pair key: (_) @implied value: (alias) @receiver)) @_options)
  (#eq? @_keyword "defdelegate") (#match? @implied "^to:") (#not-match? @_options "\\bas:") (#set! same-name))
(call target: (identifier) @_keyword
  (arguments
    . (call (arguments) @arguments)?
    [
      (keywords (pair value: (alias) @receiver) (pair value: (atom) @name @reference.call))
      (keywords (pair value: (atom) @name @reference.call) (pair value: (alias) @receiver))
    ])
  (#eq? @_keyword "defdelegate") (#set! symbol) (#set! only "function"))

; Raising a module makes its exception.
(call target: (identifier) @implied (arguments . (alias) @receiver)
  (#any-of? @implied "raise" "reraise") (#set! names "exception"))

; Parameters are only counted.
(call
  target: (identifier) @_keyword
  (arguments
    . [
      (call (arguments (binary_operator operator: "\\\\" @optional) @binding.parameter))
      (binary_operator left: (call (arguments (binary_operator operator: "\\\\" @optional) @binding.parameter)))
    ])
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate)?$"))
(call
  target: (identifier) @_keyword
  (arguments
    . [
      (call (arguments (_) @binding.parameter))
      (binary_operator left: (call (arguments (_) @binding.parameter)))
    ])
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate)?$")
  (#not-match? @binding.parameter "^#"))

(call
  target: (identifier) @_keyword
  (arguments . [(alias) (dot right: (alias))] @module (keywords . (pair key: (_) @_as value: (alias) @alias)))
  (#any-of? @_keyword "alias" "require")
  (#match? @_as "^as:")) @import.module
(call
  target: (identifier) @_keyword
  (arguments . [(alias) (dot right: (alias))] @module)
  (#eq? @_keyword "alias")) @import.module
(call
  target: (identifier) @_keyword
  (arguments . (dot left: (_) @module right: (tuple) @import.group))
  (#eq? @_keyword "alias"))
(call
  target: (identifier) @_keyword
  (arguments . (dot right: (tuple (alias) @module @import.module)))
  (#eq? @_keyword "alias"))
(call target: (identifier) @_keyword
  (arguments . (alias) @module (keywords (pair key: (_) @_only value: (list (keywords (pair key: (_) @name @import.name))))))
  (#eq? @_keyword "import") (#match? @_only "^only:"))
(call target: (identifier) @_keyword
  (arguments . (alias) @module (keywords (pair key: (_) @_except value: (list (keywords (pair key: (_) @name @import.name))))))
  (#eq? @_keyword "import") (#match? @_except "^except:") (#set! excluded))
(call target: (identifier) @_keyword
  (arguments . (alias) @module @import.only (keywords (pair key: (_) @_only value: (list))))
  (#eq? @_keyword "import") (#match? @_only "^only:"))
(call target: (identifier) @_keyword (arguments . (alias) @module @import.all)
  (#any-of? @_keyword "import" "use"))
(call target: (identifier) @_keyword (arguments . (alias) @module @import.only)
  (#eq? @_keyword "require"))

; A typespec is written as calls but makes none. Like an import, it is not searched for references.
((unary_operator operator: "@" operand: (call target: (identifier) @_attribute)) @import.only
  (#any-of? @_attribute "callback" "macrocallback" "opaque" "spec" "type" "typep"))

; Hooks that are called while the module is compiled.
(call target: (identifier) @implied (arguments . (alias) @receiver)
  (#eq? @implied "use") (#set! names "__using__"))
(call target: (identifier) @implied (arguments . (alias) @receiver)
  (#eq? @implied "before_compile") (#set! names "__before_compile__"))
(call target: (identifier) @implied (arguments . (_) @_own .)
  (#eq? @implied "before_compile") (#match? @_own "^(unquote[(])?__MODULE__[)]?$") (#set! names "__before_compile__"))
(call target: (identifier) @implied (arguments . (alias) @receiver)
  (#eq? @implied "after_compile") (#set! names "__after_compile__"))
(call target: (identifier) @implied (arguments . (_) @_own .)
  (#eq? @implied "after_compile") (#match? @_own "^(unquote[(])?__MODULE__[)]?$") (#set! names "__after_compile__"))
(call target: (identifier) @implied (arguments . (alias) @receiver)
  (#eq? @implied "on_definition") (#set! names "__on_definition__"))
(call target: (identifier) @implied (arguments . (_) @_own .)
  (#eq? @implied "on_definition") (#match? @_own "^(unquote[(])?__MODULE__[)]?$") (#set! names "__on_definition__"))
