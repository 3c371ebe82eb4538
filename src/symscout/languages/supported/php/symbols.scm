(class_declaration name: (_) @name body: (_) @body) @definition.class
((anonymous_class body: (_) @body) @definition.class (#set! name "class@anonymous"))
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(trait_declaration name: (_) @name body: (_) @body) @definition.trait
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_case name: (_) @name) @definition.variant
(function_definition name: (_) @name body: (_) @body) @definition.function
(method_declaration name: (_) @name body: (_)? @body) @definition.method
(property_declaration (property_element name: (variable_name (name) @name)) @declarator) @definition.field
(const_declaration (const_element . (name) @name) @declarator) @definition.constant
(function_call_expression
  function: (name) @_define
  arguments: (arguments . (argument (string (string_content) @name)))
  (#eq? @_define "define")) @definition.constant

; Pest.
(function_call_expression
  function: (name) @_runner
  arguments: (arguments . (argument [(string) (encapsed_string)] @name) . (argument (anonymous_function body: (_) @body)))
  (#any-of? @_runner "describe" "it" "test")) @definition.test

[(anonymous_function) (arrow_function) (property_hook)] @scope

(comment) @comment
(attribute_list) @decorator

; What is declared is public unless it says otherwise. A property that is only implied is not.
[(method_declaration name: (_) @public) (property_element name: (_ (name) @public)) (const_element . (name) @public)]
([
  (method_declaration (visibility_modifier) @private)
  (property_declaration (visibility_modifier) @private)
  (const_declaration (visibility_modifier) @private)
] (#eq? @private "private"))

(class_declaration name: (_) @test (base_clause) @_base (#match? @_base "TestCase$"))
