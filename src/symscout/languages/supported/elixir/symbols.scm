; Every form is a call, told apart by its first word.
(call
  target: (identifier) @_keyword
  (arguments . (alias) @name (keywords)? @body)
  (do_block)? @body
  (#any-of? @_keyword "defmodule" "defprotocol")) @definition.module
(call
  target: (identifier) @_keyword
  (arguments . (alias) @container (keywords . (pair value: (alias) @name)))
  (do_block) @body
  (#eq? @_keyword "defimpl")) @definition.module
(call
  target: (identifier) @_keyword
  (arguments . (alias) @container (keywords)? @_options)
  (do_block) @body
  (#eq? @_keyword "defimpl")
  (#not-match? @_options "^for: [A-Z]")
  (#set! name "impl")) @definition.module

(call
  target: (identifier) @_keyword
  (arguments
    . [
      (identifier) @name
      (call target: (identifier) @name (arguments) @parameters)
      (binary_operator
        left: [(identifier) @name (call target: (identifier) @name (arguments) @parameters)]
        operator: "when")
    ]
    (keywords)? @body)
  (do_block)? @body
  (#any-of? @_keyword "def" "defp" "defdelegate")
  (#set! clause)) @definition.function
(call
  target: (identifier) @_keyword
  (arguments
    . [
      (identifier) @name
      (call target: (identifier) @name (arguments) @parameters)
      (binary_operator
        left: [(identifier) @name (call target: (identifier) @name (arguments) @parameters)]
        operator: "when")
    ]
    (keywords)? @body)
  (do_block)? @body
  (#any-of? @_keyword "defmacro" "defmacrop" "defguard" "defguardp")
  (#set! clause)) @definition.macro
(call
  target: (identifier) @_keyword
  (arguments . (string) @name)
  (do_block) @body
  (#any-of? @_keyword "describe" "property" "test")) @definition.test

(unary_operator
  operator: "@"
  operand: (call
    target: (identifier) @_attribute
    (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)])))
  (#any-of? @_attribute "type" "typep" "opaque")) @definition.type
(unary_operator
  operator: "@"
  operand: (call
    target: (identifier) @_attribute
    (arguments
      (binary_operator
        left: [(call target: (identifier) @name) (binary_operator left: (call target: (identifier) @name))])))
  (#any-of? @_attribute "callback" "macrocallback")) @definition.function
; An attribute keeps its `@`, so that it is not taken for the function of the same name.
(unary_operator
  operator: "@" @name
  operand: (call target: (identifier) @name @_attribute)
  (#not-match? @_attribute "^(after_compile|before_compile|behaviour|callback|compile|deprecated)$")
  (#not-match? @_attribute "^(derive|describetag|dialyzer|doc|enforce_keys|fallback_to_any|external_resource)$")
  (#not-match? @_attribute "^(file|impl|macrocallback|moduledoc|moduletag|on_definition)$")
  (#not-match? @_attribute "^(on_load|opaque|optional_callbacks|spec|tag|type)$")
  (#not-match? @_attribute "^(typedoc|typep)$")) @definition.constant

(comment) @comment
((unary_operator operator: "@" operand: (call target: (identifier) @_attribute)) @decorator
  (#any-of? @_attribute "deprecated" "dialyzer" "doc" "impl" "spec" "tag" "typedoc"))
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @_attribute (arguments . [(string) (sigil)] @doc))
  (#any-of? @_attribute "doc" "moduledoc" "typedoc"))

(call target: (identifier) @private (#any-of? @private "defp" "defmacrop" "defguardp"))
(unary_operator operator: "@" operand: (call target: (identifier) @private (#eq? @private "typep")))
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @stub (#any-of? @stub "callback" "macrocallback")))
