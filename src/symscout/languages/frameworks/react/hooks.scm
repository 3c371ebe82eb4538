; A hook's result has the properties of the object that it returns.
((function_declaration name: (_) @_hook body: (_ (return_statement (object) @expression.own)))
  (#match? @_hook "^use[A-Z]"))
((variable_declarator name: (_) @_hook value: (arrow_function body: (_ (return_statement (object) @expression.own))))
  (#match? @_hook "^use[A-Z]"))
((function_declaration
  name: (_) @_hook
  body: (_ (return_statement (object
    [(shorthand_property_identifier) @name @value (pair key: (property_identifier) @name value: (identifier) @value)] @binding.property))))
  (#match? @_hook "^use[A-Z]"))
((variable_declarator
  name: (_) @_hook
  value: (arrow_function body: (_ (return_statement (object
    [(shorthand_property_identifier) @name @value (pair key: (property_identifier) @name value: (identifier) @value)] @binding.property)))))
  (#match? @_hook "^use[A-Z]"))
((variable_declarator
  name: (object_pattern
    [(shorthand_property_identifier_pattern) @name @key (pair_pattern key: (property_identifier) @key value: (identifier) @name)])
  value: (call_expression function: (_) @_source) @value) @binding.variable
  (#match? @_source "^use[A-Z]\\w*$|\\.getState$|^get$"))

; A selector is given what its hook gives without one, and the hook then gives what it selects.
((call_expression
  function: (identifier) @value
  arguments: (arguments
    . [
      (arrow_function [
        parameter: (identifier) @name @binding.parameter
        parameters: (_ . [(identifier) @name (_ . (identifier) @name .)] @binding.parameter .)
      ])
      (call_expression arguments: (arguments . (arrow_function [
        parameter: (identifier) @name @binding.parameter
        parameters: (_ . [(identifier) @name (_ . (identifier) @name .)] @binding.parameter .)
      ])))
    ]))
  (#match? @value "^(use[A-Z]\\w*|set)$")
  (#not-match? @value "^use(Callback|Memo|\\w*Effect\\w*|Reducer|Shallow|Debounce\\w*|Event\\w*)$")
  (#set! called))
((call_expression function: (identifier) @_hook arguments: (arguments . (identifier) @value . (arrow_function [
        parameter: (identifier) @name @binding.parameter
        parameters: (_ . [(identifier) @name (_ . (identifier) @name .)] @binding.parameter .)
      ])))
  (#match? @_hook "^useStore") (#set! called))
((call_expression
  function: (identifier) @_hook
  arguments: (arguments
    [
      (arrow_function body: (member_expression) @value)
      (call_expression arguments: (arguments . (arrow_function body: (member_expression) @value)))
    ])) @expression.same
  (#match? @_hook "^use[A-Z]") (#not-match? @_hook "^use(Callback|Debounce\\w*|Event\\w*)$"))

; In a test, `result.current` is what the rendered hook gives.
((variable_declarator
  name: (object_pattern (shorthand_property_identifier_pattern) @name)
  value: (call_expression function: (identifier) @_render arguments: (arguments . (arrow_function body: (call_expression) @value)))) @binding.variable
  (#eq? @name "result") (#eq? @_render "renderHook"))
((member_expression object: (identifier) @value property: (_) @_current) @expression.same
  (#eq? @value "result") (#eq? @_current "current") (#set! also))
