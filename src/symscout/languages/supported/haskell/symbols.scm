; A signature and the equations after it are clauses of one function. Local ones are left out.
(declarations
  [
    (signature name: [(variable) @name (prefix_id (operator) @name)])
    (signature names: (binding_list . (variable) @name @target))
    (function name: [(variable) @name (prefix_id (operator) @name)] (match) @body)
    (function . (infix operator: [(operator) @name (infix_id (variable) @name)]) (match) @body)
    (bind name: [(variable) @name (prefix_id (operator) @name)] (match) @body)
  ] @definition.function
  (#set! clause))
(class_declarations
  [
    (signature name: [(variable) @name (prefix_id (operator) @name)])
    (signature names: (binding_list . (variable) @name @target))
    (function name: [(variable) @name (prefix_id (operator) @name)] (match) @body)
    (function . (infix operator: [(operator) @name (infix_id (variable) @name)]) (match) @body)
    (bind name: [(variable) @name (prefix_id (operator) @name)] (match) @body)
  ] @definition.function
  (#set! clause))
(instance_declarations
  [
    (signature name: [(variable) @name (prefix_id (operator) @name)])
    (signature names: (binding_list . (variable) @name @target))
    (function name: [(variable) @name (prefix_id (operator) @name)] (match) @body)
    (function . (infix operator: [(operator) @name (infix_id (variable) @name)]) (match) @body)
    (bind name: [(variable) @name (prefix_id (operator) @name)] (match) @body)
  ] @definition.function
  (#set! clause))
(foreign_import (signature name: (variable) @name)) @definition.function
(pattern_synonym [(signature synonym: (constructor) @name) (equation synonym: [(constructor) @name (apply . (constructor) @name)])]
  (#set! clause)) @definition.function

(data_type name: (name) @name ["=" "where"]? @body) @definition.type
(newtype name: (name) @name "=" @body) @definition.type
(type_synomym name: (name) @name) @definition.type
(type_family name: (name) @name "where"? @body) @definition.type
(data_family name: (name) @name) @definition.type
(class name: (name) @name "where"? @body) @definition.trait
; An instance is named by its head, as in `Show (Tree a)`.
(instance name: (_) @name patterns: (_) @name "where"? @body) @definition.class

(data_constructor
  [
    (prefix name: (constructor) @name)
    (record name: (constructor) @name)
    (infix operator: (constructor_operator) @name)
  ]) @definition.variant
(gadt_constructor name: (constructor) @name) @definition.variant
(newtype_constructor name: (constructor) @name) @definition.variant
(field (field_name) @name @declarator) @definition.field

(comment) @comment
; `-- ^` documents what stands before it.
((haddock) @comment (#not-match? @comment "^-- ?\\^"))

(export [(variable) @export (name) @export (constructor) @export (prefix_id (operator) @export)])
(instance "instance" @public)
; Without an export list, everything is exported.
(haskell (header !exports) (declarations (_) @public))
