(Decl (FnProto function: (IDENTIFIER) @name) (Block)? @body) @definition.function

; A type is a constant whose value is a container.
(VarDecl
  variable_type_function: (IDENTIFIER) @name
  (_ (SuffixExpr . (ContainerDecl (ContainerDeclType) @_type "{" @body) .))
  (#match? @_type "^enum")) @definition.enum
(VarDecl
  variable_type_function: (IDENTIFIER) @name
  (_ (SuffixExpr . (ErrorSetDecl "{" @body) .))) @definition.enum
(VarDecl
  variable_type_function: (IDENTIFIER) @name
  (_ (SuffixExpr . (ContainerDecl "{" @body) .))) @definition.struct
; `const std = @import("std")` and `const mem = std.mem` only give a name to what is defined elsewhere.
(Decl
  (VarDecl "const" variable_type_function: (IDENTIFIER) @name) @_text
  (#not-match? @_text "= (@import\\(\"[^\"]*\"\\)|std|builtin)(\\.\\w+)*;$")) @definition.constant
(Decl (VarDecl "var" variable_type_function: (IDENTIFIER) @name)) @definition.variable

; A field's node includes its doc comment, so the symbol runs from the name to the last child.
(ContainerField field_member: (IDENTIFIER) @name @definition.field (_) @definition.field .)
(ContainerField !field_member . (_ (SuffixExpr . (IDENTIFIER) @name .)) @definition.variant)
(ContainerField !field_member (doc_comment) . (_ (SuffixExpr . (IDENTIFIER) @name .)) @definition.variant)
(ErrorSetDecl (IDENTIFIER) @name @definition.variant)

(TestDecl [(STRINGLITERALSINGLE) (IDENTIFIER)] @name (Block) @body) @definition.test
(TestDecl . "test" . (Block) @body (#set! name "test")) @definition.test

[(doc_comment) (line_comment)] @comment
; The grammar leaves `pub` outside the declaration.
"pub" @decorator
["pub" "export"] @public
(ContainerField field_member: (IDENTIFIER) @public)
(Decl (FnProto) ";" @stub)
